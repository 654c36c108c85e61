// A file's name can be any bytes, but a string has to be Unicode. So each byte of a name that is not UTF-8 is stored in
// the string as a lone surrogate, which no decoded name can contain.

import { isUtf8 } from 'node:buffer';

const ESCAPE = 0xdc00;
const ESCAPED = /[\udc80-\udcff]/gu;

const byteOf = (escaped: string) => escaped.charCodeAt(0) - ESCAPE;

function decodeName(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  return latin1.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(ESCAPE + byte.charCodeAt(0)));
}

export const decodePath = (bytes: Buffer) => bytes.toString('latin1').split('/').map(decodeName).join('/');

/** Returns a path's real bytes, for passing to the file system. */
export function pathBytes(path: string): Buffer {
  const parts = path.split(/([\udc80-\udcff])/u);
  return Buffer.concat(parts.map((part, index) => (index % 2 ? Buffer.of(byteOf(part)) : Buffer.from(part))));
}

/** Returns a path as valid text, for a tar header or a message. Each escaped byte is written as `%xx`. */
export const readablePath = (path: string) => path.replace(ESCAPED, (escaped) => `%${byteOf(escaped).toString(16)}`);

/** tar's own fields are text. If a name is not, these extended header fields hold its real bytes, in base64. */
export const RAW_NAME = 'ROAM.path';
export const RAW_LINK = 'ROAM.linkpath';
