// The keys that `roam attach` can keep for itself, as config.toml names them.

export const SHORTCUT_PATTERN =
  /^(?:(?:C-|Ctrl[+-])([a-gkln-z\\\]^_]|Space)|(?:M-|Alt[+-])([a-z0-9`',./;=-])|F([1-9]|1[0-2]))$/i;

export const DEFAULT_DETACH_KEY = 'C-\\';
/** Shells, vim and the built-in agents have a use for every key with Ctrl, and vim takes a key with Alt for Esc and that key. */
export const DEFAULT_SWITCH_KEY = 'F8';

export interface Shortcut {
  /** The name to show to people, such as `Ctrl+]`. Two names of one key have the same label. */
  label: string;
  /** The name as `encodeKey` takes it, such as `C-]`. */
  name: string;
}

/** `text` must match `SHORTCUT_PATTERN`. */
export function parseShortcut(text: string): Shortcut {
  const [, withCtrl, withAlt, number] = SHORTCUT_PATTERN.exec(text.toLowerCase()) ?? [];
  if (withCtrl === 'space') return { label: 'Ctrl+Space', name: 'C-Space' };
  if (withCtrl) return { label: `Ctrl+${withCtrl.toUpperCase()}`, name: `C-${withCtrl}` };
  if (withAlt) return { label: `Alt+${withAlt.toUpperCase()}`, name: `M-${withAlt}` };
  return { label: `F${number}`, name: `F${number}` };
}
