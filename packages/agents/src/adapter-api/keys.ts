// The keys that roam presses in an agent, and how the CLIs' key bindings translate into roam's key names.

export interface Keys {
  submit: string[];
  /** Runs a command while its list of completions is open, if that takes other keys than `submit`. */
  runCommand?: string[];
  interrupt: string[];
  clear: string[] | undefined;
  /** The next four are for dialogs. Without `choose`, an option is chosen by its number. */
  next: string[];
  previous: string[];
  choose: string[] | undefined;
  cancel: string[] | undefined;
  /** Submits a dialog's text field. */
  submitText: string[];
}

// biome-ignore format: a table
const KEY_NAMES: Record<string, string> = {
  enter: 'Enter', return: 'Enter', escape: 'Escape', esc: 'Escape', tab: 'Tab', space: 'Space', spacebar: 'Space',
  backspace: 'BSpace', delete: 'Delete', del: 'Delete', insert: 'Insert', home: 'Home', end: 'End',
  up: 'Up', down: 'Down', left: 'Left', right: 'Right', pageup: 'PageUp', pgup: 'PageUp', pagedown: 'PageDown', pgdn: 'PageDown',
};

/** With most modifiers, these keys have no classic encoding. The CLIs all understand kitty's, which uses these codes. */
const KITTY_CODES: Record<string, number> = { Enter: 13, Escape: 27, Tab: 9, Space: 32, BSpace: 127 };

const MODIFIERS = [
  { bit: 1, prefix: 'S-', pattern: /^shift$/ },
  { bit: 2, prefix: 'M-', pattern: /^(alt|opt|option|meta)$/ },
  { bit: 4, prefix: 'C-', pattern: /^(ctrl|control)$/ },
  { bit: 8, prefix: undefined, pattern: /^(cmd|command|super|win)$/ },
];

/** Returns roam's name for one key with its modifiers, or else its escape sequence, which is typed as it stands. */
function translateKey(binding: string): string | undefined {
  const words = binding.toLowerCase().split(/[+-](?=.)/);
  const word = words.pop() ?? '';
  const name = KEY_NAMES[word] ?? (/^f([1-9]|1[0-2])$/.test(word) ? word.toUpperCase() : word);
  const modifiers = MODIFIERS.filter(({ pattern }) => words.some((modifier) => pattern.test(modifier)));
  const isCharacter = name.length === 1;
  if (modifiers.length < words.length || (name === word && !isCharacter)) return undefined;

  const bits = modifiers.reduce((sum, { bit }) => sum + bit, 0);
  const isClassic =
    bits === 0 ||
    bits === 2 ||
    (isCharacter ? bits === 1 || (bits === 4 && /[a-z]/.test(name)) : bits < 8 && !KITTY_CODES[name]);
  if (isClassic) return modifiers.map(({ prefix }) => prefix).join('') + name;
  const code = isCharacter ? name.codePointAt(0) : KITTY_CODES[name];
  return code === undefined ? undefined : `\x1b[${code};${bits + 1}u`;
}

/** Translates a binding such as "ctrl+enter", "ctrl-s" or the chord "ctrl+x s". Returns undefined if roam cannot press it. */
export function translateBinding(binding: string): string[] | undefined {
  const keys = binding.trim().split(/\s+/).map(translateKey);
  return keys.every((key) => key !== undefined) ? keys : undefined;
}

/** Chooses among the bindings of one action: the `usual` key if it is one of them, or else the first that roam can press. */
export function chooseKeys(bindings: string[], usual: string): string[] | undefined {
  const candidates = bindings.map(translateBinding).filter((keys) => keys !== undefined);
  return candidates.find((keys) => keys.join() === usual) ?? candidates[0];
}
