import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { isOutOfDescriptors } from '@roam/home/platform/file-descriptors';

function read(path: string): { content: string; mode: number } | undefined {
  try {
    return { content: readFileSync(path, 'utf8'), mode: statSync(path).mode & 0o777 };
  } catch (error) {
    // A lack of file descriptors says nothing about the file, so the file must not be treated as damaged and deleted.
    if (isOutOfDescriptors(error)) throw error;
    return undefined;
  }
}

/** Reads a small text file now. The function that it returns writes the file back, if it has been changed or deleted. */
export function rememberFile(path: string): () => void {
  const original = read(path);
  return () => {
    if (!original || isDeepStrictEqual(read(path), original)) return;
    rmSync(path, { force: true, recursive: true });
    writeFileSync(path, original.content, { mode: original.mode });
  };
}
