// Reads streamed responses as chunks, lines or JSON lines.

import { ConnectionError } from './transport.ts';

export const truncatedResponseError = () =>
  new ConnectionError('The connection to the server ended before the answer did.', 'Try again; nothing is lost.');

/** Passes a response's chunks through. If the response breaks off, throws an error that has a cause and a remedy. */
export async function* failIfTruncated(stream: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    yield* stream;
  } catch {
    throw truncatedResponseError();
  }
}

/** For each chunk, yields the lines that the chunk completes. */
export async function* linesByChunk(stream: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of stream) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield lines;
  }
}

export async function* jsonLines(stream: AsyncIterable<Uint8Array>): AsyncGenerator<unknown> {
  for await (const lines of linesByChunk(stream)) for (const line of lines) yield JSON.parse(line);
}
