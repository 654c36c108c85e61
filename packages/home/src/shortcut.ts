// The keys that `roam attach` can keep for itself, as config.toml names them.

import { configError } from './config-file.ts';
import type { Home } from './home.ts';

export const KEY_RULE =
  'must be a key such as "C-]", "C-Space", "M-s" or "F8"; Ctrl with H, I, J or M cannot be used, since terminals send those as Backspace, Tab and Enter';
const SHORTCUT_PATTERN =
  /^(?:(?:C-|Ctrl[+-])([a-gkln-z\\\]^_]|Space)|(?:M-|Alt[+-])([a-z0-9`',./;=-])|F([1-9]|1[0-2]))$/i;

const DEFAULT_DETACH_KEY = 'C-\\';
/** Shells, vim and the built-in agents have a use for every key with Ctrl, and vim takes a key with Alt for Esc and that key. */
const DEFAULT_SWITCH_KEY = 'F8';

interface Shortcut {
  /** The name to show to people, such as `Ctrl+]`. Two names of one key have the same label. */
  label: string;
  /** The name as `encodeKey` takes it, such as `C-]`. */
  name: string;
}

export interface Shortcuts {
  detach: Shortcut;
  switch: Shortcut;
}

/** Returns the keys that the table of config.toml sets, or else the defaults. */
export function chooseShortcuts(home: Home, table: Record<string, unknown>): Shortcuts {
  const read = (setting: string, byDefault: string) => {
    const text = table[setting] ?? byDefault;
    if (typeof text === 'string' && SHORTCUT_PATTERN.test(text)) return parseShortcut(text);
    throw configError(home, `${setting} ${KEY_RULE}`);
  };
  const shortcuts = { detach: read('detach_key', DEFAULT_DETACH_KEY), switch: read('switch_key', DEFAULT_SWITCH_KEY) };
  if (shortcuts.detach.label !== shortcuts.switch.label) return shortcuts;
  throw configError(
    home,
    `${shortcuts.detach.label} cannot both detach and switch`,
    'Change detach_key or switch_key.',
  );
}

function parseShortcut(text: string): Shortcut {
  const [, withCtrl, withAlt, number] = SHORTCUT_PATTERN.exec(text.toLowerCase()) ?? [];
  if (withCtrl === 'space') return { label: 'Ctrl+Space', name: 'C-Space' };
  if (withCtrl) return { label: `Ctrl+${withCtrl.toUpperCase()}`, name: `C-${withCtrl}` };
  if (withAlt) return { label: `Alt+${withAlt.toUpperCase()}`, name: `M-${withAlt}` };
  return { label: `F${number}`, name: `F${number}` };
}
