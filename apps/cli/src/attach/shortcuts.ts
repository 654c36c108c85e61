// The keys that `roam attach` keeps for itself, and how terminals send them.

import { existsSync } from 'node:fs';
import type { Home } from '@roam/home/home';
import { DEFAULT_DETACH_KEY, DEFAULT_SWITCH_KEY, parseShortcut, type Shortcut } from '@roam/home/shortcut';
import { RoamError } from '@roam/protocol/errors';
import { encodeKey } from '@roam/protocol/key-names';
import { warn } from '../output/print.ts';

export interface Shortcuts {
  detach: Shortcut;
  switch: Shortcut;
}

const ALT = 2;
const CTRL = 4;
const LOCK_MODIFIERS = 64 | 128;

/** Programs can turn on kitty's or xterm's extended key encodings. Neither pattern matches the release of a key. */
const KITTY_KEY = /^\x1b\[(?<code>\d+)(?::\d*(?::(?<base>\d+))?)?;(?<modifiers>\d+)(?::[12])?(?:;[\d:]*)?u$/;
const XTERM_KEY = /^\x1b\[27;(?<modifiers>\d+);(?<code>\d+)~$/;
const FUNCTION_KEY = /^\x1b[[O](?<number>\d*)(?:;(?<modifiers>\d+)(?::[12])?)?(?<final>[~PQRS])$/;

/** F1 to F4 end in a letter in some terminals, and have the numbers 11 to 14 in others. */
const numberOfLetter = (final: string) => `${11 + 'PQRS'.indexOf(final)}`;

/** A broken config.toml is reported, but does not prevent attaching. */
export async function readShortcuts(home: Home): Promise<Shortcuts> {
  const defaults = { detach: parseShortcut(DEFAULT_DETACH_KEY), switch: parseShortcut(DEFAULT_SWITCH_KEY) };
  if (!existsSync(home.config)) return defaults;
  const { readConfig } = await import('@roam/home/config');
  try {
    const { detach_key: detach = DEFAULT_DETACH_KEY, switch_key: switchKey = DEFAULT_SWITCH_KEY } = readConfig(home);
    return { detach: parseShortcut(detach), switch: parseShortcut(switchKey) };
  } catch (error) {
    if (!(error instanceof RoamError)) throw error;
    warn(error.message, error.remedy, `Until then, ${defaults.detach.label} detaches.`);
    return defaults;
  }
}

/** Returns a test for whether the bytes of one key press are this key. Caps Lock and Num Lock are ignored. */
export function keyMatcher(name: string): (key: string) => boolean {
  const plain = encodeKey(name, false);
  const [, prefix, character] = /^([CM])-(.+)$/.exec(name) ?? [];
  const wanted = character && `${character === 'Space' ? 32 : character.charCodeAt(0)}`;
  const wantedModifiers = prefix === 'C' ? CTRL : ALT;
  return (key) => {
    if (key === plain) return true;
    if (!key.startsWith('\x1b')) return false;
    if (!wanted) return functionKeyNumber(key) === functionKeyNumber(plain);
    const { code, base, modifiers } = (KITTY_KEY.exec(key) ?? XTERM_KEY.exec(key))?.groups ?? {};
    return [code, base].includes(wanted) && heldModifiers(modifiers) === wantedModifiers;
  };
}

const heldModifiers = (modifiers = '1') => (Number(modifiers) - 1) & ~LOCK_MODIFIERS;

function functionKeyNumber(key: string): string | undefined {
  const { number, modifiers, final } = FUNCTION_KEY.exec(key)?.groups ?? {};
  if (!final || heldModifiers(modifiers) !== 0) return undefined;
  return final === '~' ? number : numberOfLetter(final);
}
