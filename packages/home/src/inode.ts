import { statSync } from 'node:fs';

/** Returns a file's inode number, which changes when the file is replaced, or undefined if the file does not exist. */
export const readInode = (path: string) => statSync(path, { throwIfNoEntry: false })?.ino;
