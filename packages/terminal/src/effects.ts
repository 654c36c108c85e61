import { toBytes, toText } from '@roam/protocol/frames';

// A whole OSC, so that the BEL that may end one is not taken for a bell; or a bell.
const OSC_OR_BELL = /\x1b\](\d+)[^\x07\x1b]*(?:\x07|\x1b\\)|\x07/g;

/** Clipboard writes, and the two forms of desktop notification. */
const EFFECTS = new Set(['52', '9', '777']);

/** Keeps only what acts on the person and not on the screen: bells, clipboard writes and notifications. */
export function onlyEffects(output: string): string {
  return [...output.matchAll(OSC_OR_BELL)].map(([sequence, code]) => (isEffect(code) ? sequence : '')).join('');
}

/** Removes the same from output that is no longer live. */
export function withoutEffects(output: Uint8Array): Uint8Array {
  return toBytes(toText(output).replace(OSC_OR_BELL, (sequence, code?: string) => (isEffect(code) ? '' : sequence)));
}

function isEffect(code: string | undefined): boolean {
  return code === undefined || EFFECTS.has(code);
}
