import { statSync } from 'node:fs';

/** Changes when a file is replaced, and is undefined while there is none. */
export const inodeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.ino;
