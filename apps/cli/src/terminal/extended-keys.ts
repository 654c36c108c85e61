// Programs can turn on kitty's or xterm's extended key encodings, in which a key is an escape sequence with modifiers.

export const SHIFT = 1;
export const ALT = 2;
export const CTRL = 4;
const LOCK_MODIFIERS = 64 | 128;

const KITTY_KEY =
  /^\x1b\[(?<code>\d+)(?::(?<shifted>\d*)(?::(?<base>\d+))?)?(?:;(?<modifiers>\d+)?(?::[12])?(?:;(?<text>[\d:]+)?)?)?u$/;
const XTERM_KEY = /^\x1b\[27;(?<modifiers>\d+);(?<code>\d+)~$/;

/** Each field but `modifiers` is a code point in decimal. `base` is the key in the standard layout. */
type ExtendedKey = Partial<Record<'code' | 'shifted' | 'base' | 'text' | 'modifiers', string>>;

/** Returns undefined for any other input, which includes the release of a key. */
export const readExtendedKey = (key: string): ExtendedKey | undefined =>
  (KITTY_KEY.exec(key) ?? XTERM_KEY.exec(key))?.groups;

/** Returns the bits of the modifiers in a sequence, without Caps Lock and Num Lock. */
export const heldModifiers = (modifiers = '1') => (Number.parseInt(modifiers, 10) - 1) & ~LOCK_MODIFIERS;
