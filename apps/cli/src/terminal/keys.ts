// Parses terminal input into keys. ink's own parser is not used, because it splits pastes and mistakes keys that arrive
// together for text.

import { ALT, CTRL, heldModifiers, readExtendedKey, SHIFT } from './extended-keys.ts';

export interface Key {
  /** A key name such as `up`, `shift+enter`, `ctrl+x` or `alt+1`. For typed or pasted text it is `text` or `paste`. */
  name: string;
  text: string;
}

/** What each key does, by `commandOf` the key. */
export type Actions = Record<string, () => unknown>;

/** Names a key for a view in which letters are commands: the character itself, or else the key's name. */
export const commandOf = ({ name, text }: Key) => (name === 'text' && text.length === 1 ? text : name);

/** Runs the key's action, and returns whether it has one. */
export function runAction(actions: Actions, key: Key): boolean {
  const action = actions[commandOf(key)];
  action?.();
  return action !== undefined;
}

/** Writes a key's name as the hints do, such as "Ctrl+X". */
export const keyLabel = (name: string) => name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

export const isCloseKey = (key: Key) => ['q', 'escape', 'left', 'ctrl+c'].includes(commandOf(key));

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

/** Matches a paste, a control sequence, a key with Alt, a control character, or a run of text. */
const TOKEN =
  /\x1b\[200~.*?\x1b\[201~|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-Z]|\x1b[^\x1b]|[\x00-\x1f\x7f]|[^\x00-\x1f\x7f]+/gsu;
const UNFINISHED = /\x1b(\[[0-?]*[ -/]*|O)?$/;

// biome-ignore format: a table
const NAMES: Record<string, string> = {
  A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end', M: 'enter', Z: 'shift+tab', a: 'shift+up', b: 'shift+down',
  '1~': 'home', '3~': 'delete', '4~': 'end', '5~': 'pageup', '6~': 'pagedown', '7~': 'home', '8~': 'end',
  '\r': 'enter', '\t': 'tab', '\x1b': 'escape', '\x7f': 'backspace', '\b': 'backspace',
};

const KEYPAD_ENTER = 57414;
const MAX_CODE_POINT = 0x10ffff;

function characterName(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (code === KEYPAD_ENTER) return 'enter';
  const isControl = code < 32 || code === 127;
  if (!isControl) return character;
  return NAMES[character] ?? `ctrl+${String.fromCharCode(code + 96)}`;
}

/** Adds `ctrl+`, `alt+` and `shift+` to a name. The higher bits, which include Caps Lock and Num Lock, are ignored. */
function withModifiers(name: string, modifiers: string | undefined): string {
  const bits = heldModifiers(modifiers);
  return [bits & CTRL && 'ctrl', bits & ALT && 'alt', bits & SHIFT && 'shift', name].filter(Boolean).join('+');
}

/**
 * Names the key in an escape sequence: the classic forms, kitty's (`CSI code;modifiers u`) and xterm's (`CSI
 * 27;modifiers;code ~`).
 */
function sequenceName(token: string): string {
  const final = token.slice(-1);
  const [first = '', modifiers, third] = token.slice(2, -1).split(';');
  const code = Number.parseInt(final === 'u' ? first : (third ?? ''), 10);
  if (code <= MAX_CODE_POINT) return withModifiers(characterName(String.fromCodePoint(code)), modifiers);
  return withModifiers(NAMES[final === '~' ? `${first}~` : final] ?? 'unknown', modifiers);
}

/**
 * A program can ask the terminal to send even plain characters as escape sequences. Returns the character that such a
 * sequence types: the text that kitty reports with the key, or else the key with Shift applied.
 */
function typedText(token: string): string | undefined {
  const { code, shifted, modifiers, text } = readExtendedKey(token) ?? {};
  const held = heldModifiers(modifiers);
  const codes = (text ?? (shifted || code))?.split(':').map(Number);
  if (!codes || held > SHIFT || codes.some((each) => each > MAX_CODE_POINT)) return undefined;
  const typed = String.fromCodePoint(...codes);
  // Keys such as the arrows of the keypad have codes for private use.
  if (/[\p{Cc}\p{Co}]/u.test(typed)) return undefined;
  return held === SHIFT && !text ? typed.toUpperCase() : typed;
}

function parseToken(token: string): Key[] {
  const named = (name: string) => [{ name, text: '' }];
  if (token.startsWith(PASTE_START))
    return [{ name: 'paste', text: token.slice(PASTE_START.length, -PASTE_END.length) }];
  const typed = typedText(token);
  if (typed) return [{ name: 'text', text: typed }];
  if (/^\x1b[[O]./.test(token)) return named(sequenceName(token));
  if (/^\x1b./su.test(token)) return named(`alt+${characterName(token.slice(1))}`);
  if (/^[\x00-\x1f\x7f]/.test(token)) return named(characterName(token));
  // A key that is held down repeats faster than a slow link delivers it.
  if (/^(.)\1{1,7}$/u.test(token)) return [...token].map((text) => ({ name: 'text', text }));
  // The first character is a key of its own, because in an empty input box it may be a command, such as Space.
  const [first = ''] = token;
  return [first, token.slice(first.length)].filter(Boolean).map((text) => ({ name: 'text', text }));
}

export class KeyReader {
  private pending = '';
  private readonly isPaste: (text: string) => boolean;

  /** `isPaste` is asked about text that arrives in one piece, because some terminals do not mark a dropped path as a paste. */
  constructor(isPaste: (text: string) => boolean = () => false) {
    this.isPaste = isPaste;
  }

  /**
   * How long to wait for more input before calling `flush`, or undefined if nothing is unfinished. Esc alone looks like
   * the start of a sequence, so it must wait briefly too.
   */
  get flushDelayMs(): number | undefined {
    if (!this.pending) return undefined;
    if (this.pending.startsWith(PASTE_START)) return 5000;
    return this.pending === '\x1b' ? 30 : 500;
  }

  push(chunk: string): Key[] {
    const input = this.pending + chunk;
    const paste = input.indexOf(PASTE_START, input.lastIndexOf(PASTE_END) + 1);
    // Hold back a paste that has not ended, or else an unfinished escape sequence in the last 32 characters.
    const end = paste >= 0 ? paste : (UNFINISHED.exec(input.slice(-32))?.index ?? 32) + Math.max(input.length - 32, 0);
    this.pending = input.slice(end);
    return (input.slice(0, end).match(TOKEN) ?? []).flatMap((text) =>
      this.isPaste(text) ? { name: 'paste', text } : parseToken(text),
    );
  }

  flush(): Key[] {
    const { pending } = this;
    this.pending = '';
    if (pending.startsWith(PASTE_START)) return parseToken(pending + PASTE_END);
    return pending === '\x1b' ? parseToken(pending) : [];
  }
}
