import type { Clock } from '../platform/clock.ts';

/** A source that pauses for this long lets the others go first. */
const PATIENCE_MS = 200;

/**
 * Yields the values of all sources. It stays with one source for as long as that keeps coming, so that a session's
 * matches stay together, and never waits for one while another has a value ready.
 */
export async function* interleave<Value>(sources: AsyncIterable<Value>[], clock: Clock): AsyncGenerator<Value> {
  interface Reader {
    iterator: AsyncIterator<Value>;
    next: Promise<IteratorResult<Value>>;
    isReady: boolean;
  }
  let onReady = () => {};
  function read(iterator: AsyncIterator<Value>): Reader {
    const reader = { iterator, next: iterator.next(), isReady: false };
    const markReady = () => {
      reader.isReady = true;
      onReady();
    };
    reader.next.then(markReady, markReady);
    return reader;
  }

  const readers = sources.map((source) => read(source[Symbol.asyncIterator]()));
  try {
    for (let current = readers[0]; readers.length > 0; ) {
      if (current) await clock.waitAtMost(PATIENCE_MS, current.next);
      if (!current?.isReady && !readers.some(({ isReady }) => isReady))
        await new Promise<void>((resolve) => (onReady = resolve));
      const ready = current?.isReady ? current : (readers.find(({ isReady }) => isReady) as Reader);
      const { done, value } = await ready.next;
      current = done ? undefined : read(ready.iterator);
      readers.splice(readers.indexOf(ready), 1, ...(current ? [current] : []));
      if (!done) yield value;
    }
  } finally {
    for (const { iterator } of readers) iterator.return?.().catch(() => {});
  }
}
