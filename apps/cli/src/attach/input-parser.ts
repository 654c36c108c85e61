import type { InputKind } from '@roam/protocol/terminal';

export type Parsed =
  | { type: 'input'; kind: InputKind; bytes: Buffer }
  | { type: 'detach' }
  /** The terminal's answers to roam's own questions. No question of the program's ever reaches it. */
  | { type: 'colour'; slot: 'foreground' | 'background'; colour: string }
  | { type: 'answered' };

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
const CONTROL = 4;
const LOCKS = 64 | 128;

// A legacy mouse report, a control sequence, a colour answer, or a run of anything else.
const TOKEN = /\x1b\[M[\s\S]{3}|\x1b\[(?!M)[0-?]*[ -/]*[@-~]|\x1b\]1[01];[^\x07\x1b]*(?:\x07|\x1b\\)|\x1b|[^\x1b]+/y;
const UNFINISHED = /^(?:\x1b\[M[\s\S]{0,2}|\x1b\[[0-?]*[ -/]*|\x1b\](?:1(?:[01](?:;[^\x07\x1b]*\x1b?)?)?)?)$/;

/** Sorts what a terminal sends into keys, pastes, mouse and focus reports, and finds the detach key among the keys. */
export class InputParser {
  /** Ctrl+Z detaches too. */
  detachesOnSuspend = false;

  /** The start of a sequence that the last read cut off. Bytes are kept one to a character throughout. */
  private held = '';
  private isPasting = false;
  private readonly detachLetter: string;

  /** `detachLetter` is the key that goes with Ctrl. */
  constructor(detachLetter: string) {
    this.detachLetter = detachLetter.toLowerCase();
  }

  private get letters(): number[] {
    return [this.detachLetter, ...(this.detachesOnSuspend ? ['z'] : [])].map((letter) => letter.charCodeAt(0));
  }

  /** How long to wait for more before calling `flush`, if anything is unfinished. */
  get patienceMs(): number | undefined {
    return this.isPasting ? 1000 : this.held ? 50 : undefined;
  }

  push(chunk: Buffer): Parsed[] {
    const parsed: Parsed[] = [];
    const text = this.held + chunk.toString('latin1');
    this.held = '';
    for (let at = 0; at < text.length; ) {
      if (this.isPasting) {
        at = this.readPaste(text, at, parsed);
      } else if (text[at] === '\x1b' && text.length - at < 64 && UNFINISHED.test(text.slice(at))) {
        this.held = text.slice(at);
        break;
      } else {
        TOKEN.lastIndex = at;
        const token = TOKEN.exec(text)?.[0] ?? text.slice(at);
        this.sort(token, parsed);
        at += token.length;
      }
    }
    return parsed;
  }

  /** Gives up waiting: what was held was a key after all, and a paste without an end is over. */
  flush(): Parsed[] {
    const parsed: Parsed[] = [];
    add(parsed, this.isPasting ? 'paste' : 'key', this.held);
    this.held = '';
    this.isPasting = false;
    return parsed;
  }

  private readPaste(text: string, start: number, parsed: Parsed[]): number {
    const marker = text.indexOf(PASTE_END, start);
    if (marker >= 0) {
      this.isPasting = false;
      add(parsed, 'paste', text.slice(start, marker + PASTE_END.length));
      return marker + PASTE_END.length;
    }
    const lastEscape = text.lastIndexOf('\x1b');
    const end = lastEscape >= start && PASTE_END.startsWith(text.slice(lastEscape)) ? lastEscape : text.length;
    add(parsed, 'paste', text.slice(start, end));
    this.held = text.slice(end);
    return text.length;
  }

  private sort(token: string, parsed: Parsed[]): void {
    if (token === PASTE_START) {
      this.isPasting = true;
      add(parsed, 'paste', token);
    } else if (token.startsWith('\x1b]')) {
      const channels = /rgba?:(\w+)\/(\w+)\/(\w+)/.exec(token)?.slice(1);
      const colour = `#${channels?.map((digits) => digits.repeat(2).slice(0, 2)).join('')}`;
      if (/^#[0-9a-f]{6}$/i.test(colour))
        parsed.push({ type: 'colour', slot: token[3] === '0' ? 'foreground' : 'background', colour });
    } else if (/^\x1b\[\?[\d;]*c$/.test(token)) {
      parsed.push({ type: 'answered' });
    } else if (/^\x1b\[[M<]/.test(token)) {
      add(parsed, 'mouse', token);
    } else if (token === '\x1b[I' || token === '\x1b[O') {
      add(parsed, 'focus', token);
    } else {
      const places = this.letters.map((letter) => token.indexOf(String.fromCharCode(letter & 0x1f)));
      const at = this.isEncodedDetachKey(token)
        ? 0
        : (places.filter((place) => place >= 0).sort((a, b) => a - b)[0] ?? -1);
      add(parsed, 'key', at < 0 ? token : token.slice(0, at));
      if (at >= 0) parsed.push({ type: 'detach' });
    }
  }

  /** A program may have asked for kitty's or xterm's way of reporting keys, and Num Lock may be on. */
  private isEncodedDetachKey(token: string): boolean {
    const kitty = /^\x1b\[(?<code>\d+)(?::\d*(?::(?<base>\d+))?)?;(?<modifiers>\d+)(?::[12])?(?:;[\d:]*)?u$/;
    const xterm = /^\x1b\[27;(?<modifiers>\d+);(?<code>\d+)~$/;
    const { code, base, modifiers } = (kitty.exec(token) ?? xterm.exec(token))?.groups ?? {};
    return (
      this.letters.some((letter) => [code, base].includes(`${letter}`)) &&
      ((Number(modifiers) - 1) & ~LOCKS) === CONTROL
    );
  }
}

/** Joins input of one kind, so that a sequence reaches the program in one piece. */
function add(parsed: Parsed[], kind: InputKind, text: string): void {
  if (!text) return;
  const bytes = Buffer.from(text, 'latin1');
  const last = parsed.at(-1);
  if (last?.type === 'input' && last.kind === kind) last.bytes = Buffer.concat([last.bytes, bytes]);
  else parsed.push({ type: 'input', kind, bytes });
}
