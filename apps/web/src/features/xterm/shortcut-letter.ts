/** Returns a shortcut's letter. In a layout without Latin letters, it is the letter that the key has in the US layout. */
export const shortcutLetter = (key: string, code: string) =>
  (/^[ -~]+$/.test(key) ? key : code.replace(/^Key/, '')).toLowerCase();
