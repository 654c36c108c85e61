// Side effects are the sequences that act on the user and not on the screen: bells, clipboard writes and notifications.
// They must happen once, live, and not again when old output is replayed.

import { toBytes, toText } from '@roam/protocol/frames';

// An OSC is matched whole, so that the BEL that may end it is not mistaken for a bell.
const OSC_OR_BELL = /\x1b\](\d+)[^\x07\x1b]*(?:\x07|\x1b\\)|\x07/g;

/** The OSC codes for a clipboard write, and for the two forms of desktop notification. */
const EFFECTS = new Set(['52', '9', '777']);

export function onlyEffects(output: string): string {
  return [...output.matchAll(OSC_OR_BELL)].map(([sequence, code]) => (isEffect(code) ? sequence : '')).join('');
}

export function withoutEffects(output: Uint8Array): Uint8Array {
  return toBytes(toText(output).replace(OSC_OR_BELL, (sequence, code?: string) => (isEffect(code) ? '' : sequence)));
}

/** `code` is an OSC's code, or undefined for a bell. */
function isEffect(code: string | undefined): boolean {
  return code === undefined || EFFECTS.has(code);
}
