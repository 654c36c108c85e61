import type { InputKind } from '@roam/protocol/terminal';
import { keyMatcher } from './shortcuts.ts';

export type ShortcutAction = 'detach' | 'switch';

export type ParsedInput =
  | { type: 'input'; kind: InputKind; bytes: Buffer }
  | { type: 'shortcut'; action: ShortcutAction; bytes: Buffer }
  /**
   * The terminal's replies to roam's own queries. The holder answers a program's queries, so those never reach this
   * terminal.
   */
  | { type: 'colour'; slot: 'foreground' | 'background'; colour: string }
  | { type: 'device-attributes' };

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

// Matches a legacy mouse report, a control sequence, a reply to a colour query, F1 to F4, a printable key with Alt, a
// control character, or a run of text.
const TOKEN =
  /\x1b\[M[\s\S]{3}|\x1b\[(?!M)[0-?]*[ -/]*[@-~]|\x1b\]1[01];[^\x07\x1b]*(?:\x07|\x1b\\)|\x1bO[P-S]|\x1b[ -Z^-~]|[\x00-\x1f]|[^\x00-\x1f]+/y;
const UNFINISHED = /^(?:\x1b\[M[\s\S]{0,2}|\x1b\[[0-?]*[ -/]*|\x1b\](?:1(?:[01](?:;[^\x07\x1b]*\x1b?)?)?)?)$/;

/** Splits terminal input into keys, pastes, mouse reports and focus reports, and detects roam's own keys. */
export class InputParser {
  /** The start of a sequence that the last read cut off. All strings here are latin1, one character for each byte. */
  private pending = '';
  private isPasting = false;
  private shortcuts: { action: ShortcutAction; matches(key: string): boolean }[] = [];

  /** Sets the keys that are not input for the session. Each key is named as `encodeKey` takes it. */
  setShortcuts(shortcuts: [key: string, action: ShortcutAction][]): void {
    this.shortcuts = shortcuts.map(([key, action]) => ({ action, matches: keyMatcher(key) }));
  }

  /** How long to wait for more input before calling `flush`, or undefined if nothing is unfinished. */
  get flushDelayMs(): number | undefined {
    if (this.isPasting) return 1000;
    return this.pending ? 50 : undefined;
  }

  push(chunk: Buffer): ParsedInput[] {
    const parsed: ParsedInput[] = [];
    const text = this.pending + chunk.toString('latin1');
    this.pending = '';
    for (let at = 0; at < text.length; ) {
      if (this.isPasting) {
        at = this.readPaste(text, at, parsed);
      } else if (text[at] === '\x1b' && text.length - at < 64 && UNFINISHED.test(text.slice(at))) {
        this.pending = text.slice(at);
        break;
      } else {
        TOKEN.lastIndex = at;
        const token = TOKEN.exec(text)?.[0] ?? text.slice(at);
        this.classify(token, parsed);
        at += token.length;
      }
    }
    return parsed;
  }

  /** Stops waiting for more input. An unfinished sequence is treated as a key, and an unfinished paste is ended. */
  flush(): ParsedInput[] {
    const parsed: ParsedInput[] = [];
    appendInput(parsed, this.isPasting ? 'paste' : 'key', this.pending);
    this.pending = '';
    this.isPasting = false;
    return parsed;
  }

  private readPaste(text: string, start: number, parsed: ParsedInput[]): number {
    const marker = text.indexOf(PASTE_END, start);
    if (marker >= 0) {
      this.isPasting = false;
      appendInput(parsed, 'paste', text.slice(start, marker + PASTE_END.length));
      return marker + PASTE_END.length;
    }
    const lastEscape = text.lastIndexOf('\x1b');
    const end = lastEscape >= start && PASTE_END.startsWith(text.slice(lastEscape)) ? lastEscape : text.length;
    appendInput(parsed, 'paste', text.slice(start, end));
    this.pending = text.slice(end);
    return text.length;
  }

  private classify(token: string, parsed: ParsedInput[]): void {
    if (token === PASTE_START) {
      this.isPasting = true;
      appendInput(parsed, 'paste', token);
    } else if (token.startsWith('\x1b]')) {
      const channels = /rgba?:(\w+)\/(\w+)\/(\w+)/.exec(token)?.slice(1);
      const colour = `#${channels?.map((digits) => digits.repeat(2).slice(0, 2)).join('')}`;
      if (/^#[0-9a-f]{6}$/i.test(colour))
        parsed.push({ type: 'colour', slot: token[3] === '0' ? 'foreground' : 'background', colour });
    } else if (/^\x1b\[\?[\d;]*c$/.test(token)) {
      parsed.push({ type: 'device-attributes' });
    } else if (/^\x1b\[[M<]/.test(token)) {
      appendInput(parsed, 'mouse', token);
    } else if (token === '\x1b[I' || token === '\x1b[O') {
      appendInput(parsed, 'focus', token);
    } else {
      const action = this.shortcuts.find(({ matches }) => matches(token))?.action;
      if (action) parsed.push({ type: 'shortcut', action, bytes: Buffer.from(token, 'latin1') });
      else appendInput(parsed, 'key', token);
    }
  }
}

/**
 * Appends input, and merges it with the previous input of the same kind so that a sequence reaches the program in one
 * piece.
 */
function appendInput(parsed: ParsedInput[], kind: InputKind, text: string): void {
  if (!text) return;
  const bytes = Buffer.from(text, 'latin1');
  const last = parsed.at(-1);
  if (last?.type === 'input' && last.kind === kind) last.bytes = Buffer.concat([last.bytes, bytes]);
  else parsed.push({ type: 'input', kind, bytes });
}
