import { RoamError } from './errors.ts';

/** A frame is a header, which is one line of JSON, followed by a payload of zero or more bytes. */
export interface Frame<Header> {
  header: Header;
  payload: Uint8Array;
}

export const NO_BYTES = new Uint8Array(0);

const LINE_FEED = 0x0a;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const toBytes = (text: string) => encoder.encode(text);
export const toText = (bytes: Uint8Array) => decoder.decode(bytes);

export function encodeFrame(header: { type: string }, payload: Uint8Array = NO_BYTES): Uint8Array<ArrayBuffer> {
  if (payload.length === 0) return toBytes(JSON.stringify(header));
  const line = toBytes(`${JSON.stringify(header)}\n`);
  const frame = new Uint8Array(line.length + payload.length);
  frame.set(line);
  frame.set(payload, line.length);
  return frame;
}

/**
 * Checks only that the header is an object with a `type`. A caller that does not trust the sender must check the rest.
 */
export function decodeFrame<Header extends { type: string }>(frame: Uint8Array): Frame<Header> {
  const lineFeed = frame.indexOf(LINE_FEED);
  const headerEnd = lineFeed < 0 ? frame.length : lineFeed;
  let header: Header | null;
  try {
    header = JSON.parse(toText(frame.subarray(0, headerEnd)));
  } catch {
    throw badFrame('its first line is not JSON');
  }
  if (typeof header?.type !== 'string') throw badFrame('its header has no "type"');
  return { header, payload: frame.subarray(headerEnd + 1) };
}

export function badFrame(reason: string): RoamError {
  return new RoamError(
    'bad-frame',
    `A frame was malformed: ${reason}.`,
    'Send one line of JSON, then the payload, as docs/protocol.md describes.',
  );
}
