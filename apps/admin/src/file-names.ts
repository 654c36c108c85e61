// A file's name is any bytes, and a string is not. Here a byte that is not UTF-8 is kept as a lone surrogate, which no real name has.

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

/** The path as the file system takes it. */
export function pathBytes(path: string): Buffer {
  const parts = path.split(/([\udc80-\udcff])/u);
  return Buffer.concat(parts.map((part, index) => (index % 2 ? Buffer.of(byteOf(part)) : Buffer.from(part))));
}

/** The path as text, for a tar header or a message. Each odd byte is written as in a URL. */
export const readablePath = (path: string) => path.replace(ESCAPED, (escaped) => `%${byteOf(escaped).toString(16)}`);

/** Tar's own fields are text. These extended fields hold the true bytes, in base64, where those differ. */
export const RAW_NAME = 'ROAM.path';
export const RAW_LINK = 'ROAM.linkpath';
