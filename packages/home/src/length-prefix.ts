import { badFrame, decodeFrame, type Frame, NO_BYTES } from '@roam/protocol/frames';

// A Unix socket has no message boundaries, so each frame is preceded by its length as four big-endian bytes.
const PREFIX_BYTES = 4;

export function encodePrefixed<Header extends { type: string }>(
  header: Header,
  payload: Uint8Array = NO_BYTES,
): Buffer {
  const line = JSON.stringify(header) + (payload.length > 0 ? '\n' : '');
  const payloadAt = PREFIX_BYTES + Buffer.byteLength(line);
  const prefixed = Buffer.allocUnsafe(payloadAt + payload.length);
  prefixed.writeUInt32BE(prefixed.length - PREFIX_BYTES);
  prefixed.write(line, PREFIX_BYTES);
  prefixed.set(payload, payloadAt);
  return prefixed;
}

/** Gives the same bytes as `encodeFrame`, but takes a small frame's memory from Node's pool, which is much faster. */
export const encodePooled = (header: { type: string }, payload?: Uint8Array) =>
  encodePrefixed(header, payload).subarray(PREFIX_BYTES);

/**
 * Returns a function that accepts a stream's chunks, however they are split, and calls `onFrame` for each complete
 * frame.
 */
export function createPrefixedReader<Header extends { type: string }>(
  maxFrameBytes: number,
  onFrame: (frame: Frame<Header>) => void,
) {
  let parts: Buffer[] = [];
  let missingBytes = 0;

  return (chunk: Buffer): void => {
    parts.push(chunk);
    missingBytes -= chunk.length;
    if (missingBytes > 0) return;

    const data = parts.length === 1 ? chunk : Buffer.concat(parts);
    let at = 0;
    for (missingBytes = 0; at + PREFIX_BYTES <= data.length; ) {
      const length = data.readUInt32BE(at);
      if (length === 0 || length > maxFrameBytes) throw badFrame(`it claims ${length} bytes`);
      const end = at + PREFIX_BYTES + length;
      missingBytes = end - data.length;
      if (missingBytes > 0) break;
      onFrame(decodeFrame<Header>(data.subarray(at + PREFIX_BYTES, end)));
      at = end;
    }
    parts = at < data.length ? [data.subarray(at)] : [];
  };
}
