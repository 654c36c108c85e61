import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { MAX_READ_BYTES } from '@roam/agents/adapter-api/user-setup';
import { KIB } from '@roam/protocol/limits';
import { LRUCache } from 'lru-cache';

/** An agent's state is detected after every change of its screen, and its files seldom change in between. */
const cache = new LRUCache<string, { version: string; text: string }>({
  maxSize: 16 * MAX_READ_BYTES,
  sizeCalculation: ({ text }) => text.length + KIB,
});

/** Reads a small text file of an agent's, or the end of a large one. Returns undefined if it cannot. */
export function readEndOfFile(path: string): string | undefined {
  let file: number | undefined;
  try {
    // The path may come from an agent's hook, and could name a pipe. Opening a pipe without O_NONBLOCK would hang.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    if (!stats.isFile()) return undefined;
    const version = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
    const cached = cache.get(path);
    if (cached?.version === version) return cached.text;

    const bytes = Buffer.alloc(Math.min(stats.size, MAX_READ_BYTES));
    const length = readSync(file, bytes, 0, bytes.length, stats.size - bytes.length);
    const text = new TextDecoder().decode(bytes.subarray(0, length));
    cache.set(path, { version, text });
    return text;
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
