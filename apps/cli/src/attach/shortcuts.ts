// The keys that `roam attach` keeps for itself, and how terminals send them.

import { readConfigFile } from '@roam/home/config-file';
import type { Home } from '@roam/home/home';
import { chooseShortcuts, type Shortcuts } from '@roam/home/shortcut';
import { RoamError } from '@roam/protocol/errors';
import { encodeKey } from '@roam/protocol/key-names';
import { warn } from '../output/print.ts';
import { ALT, CTRL, heldModifiers, readExtendedKey } from '../terminal/extended-keys.ts';

const FUNCTION_KEY = /^\x1b[[O](?<number>\d*)(?:;(?<modifiers>\d+)(?::[12])?)?(?<final>[~PQRS])$/;

/** F1 to F4 end in a letter in some terminals, and have the numbers 11 to 14 in others. */
const numberOfLetter = (final: string) => `${11 + 'PQRS'.indexOf(final)}`;

/** A broken config.toml is reported, but does not prevent attaching. */
export function readShortcuts(home: Home): Shortcuts {
  try {
    return chooseShortcuts(home, readConfigFile(home));
  } catch (error) {
    if (!(error instanceof RoamError)) throw error;
    const defaults = chooseShortcuts(home, {});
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
    const { code, base, modifiers } = readExtendedKey(key) ?? {};
    return [code, base].includes(wanted) && heldModifiers(modifiers) === wantedModifiers;
  };
}

function functionKeyNumber(key: string): string | undefined {
  const { number, modifiers, final } = FUNCTION_KEY.exec(key)?.groups ?? {};
  if (!final || heldModifiers(modifiers) !== 0) return undefined;
  return final === '~' ? number : numberOfLetter(final);
}
