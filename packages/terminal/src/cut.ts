const LINE_FEED = 0x0a;
const ESC = 0x1b;
const BACKSLASH = 0x5c;

/** Returns the first index from `length` on at which filtered output can be split without breaking a character or a sequence. */
export function cutAfter(output: Uint8Array, length: number): number {
  for (let at = length; at < output.length; at++) {
    if (output[at] === LINE_FEED) return at + 1;
    if (output[at] === ESC && output[at + 1] !== BACKSLASH) return at;
  }
  return output.length;
}
