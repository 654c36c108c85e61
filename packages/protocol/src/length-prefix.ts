import { badFrame, decodeFrame, encodeFrame, type Frame } from './frames.ts';

// On a Unix socket, which has no messages of its own, each frame follows its length as four big-endian bytes.
const PREFIX_BYTES = 4;

export function encodePrefixed(header: { type: string }, payload?: Uint8Array): Uint8Array {
  const frame = encodeFrame(header, payload);
  const prefixed = new Uint8Array(PREFIX_BYTES + frame.length);
  new DataView(prefixed.buffer).setUint32(0, frame.length);
  prefixed.set(frame, PREFIX_BYTES);
  return prefixed;
}

/** Makes a function that takes a stream's chunks, cut anywhere, and returns the frames that each completes. */
export function prefixedReader<Header extends { type: string }>(maxFrameBytes: number) {
  let part = new Uint8Array(PREFIX_BYTES);
  let filled = 0;
  let isPrefix = true;

  return function* read(chunk: Uint8Array): Generator<Frame<Header>> {
    for (let at = 0; at < chunk.length; ) {
      const taken = chunk.subarray(at, at + part.length - filled);
      part.set(taken, filled);
      filled += taken.length;
      at += taken.length;
      if (filled < part.length) return;

      const whole = part;
      const nextLength = isPrefix ? new DataView(whole.buffer).getUint32(0) : PREFIX_BYTES;
      if (nextLength === 0 || nextLength > maxFrameBytes) throw badFrame(`it claims ${nextLength} bytes`);
      part = new Uint8Array(nextLength);
      filled = 0;
      isPrefix = !isPrefix;
      if (isPrefix) yield decodeFrame<Header>(whole);
    }
  };
}
