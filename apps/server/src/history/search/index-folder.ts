// A session's share of the search index: a folder with one file for each piece of its history. The files are only a
// cache. One that is missing, damaged or out of date reads as absent, and a failed write is ignored.

import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { KIB, MIB } from '@roam/protocol/limits';

/** Its name inside the session's folder. */
export const INDEX_FOLDER = 'search-index';

/** Raise this when the same history would give different files. Case folding depends on the version of Unicode. */
const FORMAT = `1 ${process.versions.unicode}`;

/** A cache must not take the last of the disk. */
const MIN_FREE_BYTES = 256 * MIB;

/** A file has three 32-bit numbers, and then the header, the filter and the body. The checksum stops before the body. */
const FIELD_OFFSET = { checksum: 0, headerLength: 4, filterLength: 8, header: 12 };

/** Longer than any header and filter together. */
const scratch = Buffer.allocUnsafeSlow(96 * KIB);
/** Most files have a header and a filter within this length, so reading more at first would be wasted. */
const FIRST_READ_BYTES = 36 * KIB;

export interface IndexEntry<Header> {
  header: Header;
  filter: Uint8Array;
  /** Whoever reads the body must check it. */
  body?: Uint8Array;
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const bodyOffset = (data: Buffer) =>
  FIELD_OFFSET.header + data.readUInt32BE(FIELD_OFFSET.headerLength) + data.readUInt32BE(FIELD_OFFSET.filterLength);

function decode<Header>(data: Buffer, stamp: string): IndexEntry<Header> | undefined {
  const filterOffset = FIELD_OFFSET.header + data.readUInt32BE(FIELD_OFFSET.headerLength);
  const checked = data.subarray(FIELD_OFFSET.headerLength, bodyOffset(data));
  if (crc32(checked, crc32(FORMAT + stamp)) !== data.readUInt32BE(FIELD_OFFSET.checksum)) return undefined;
  const header = JSON.parse(data.toString('utf8', FIELD_OFFSET.header, filterOffset));
  return { header, filter: data.subarray(filterOffset, bodyOffset(data)), body: data.subarray(bodyOffset(data)) };
}

/** An entry's `stamp` describes what the entry was made from. It is part of the checksum, so another stamp finds nothing. */
export class IndexFolder {
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  /** Reads an entry without its body. The filter is valid only until the next call. */
  peek<Header>(name: string, stamp: string): Omit<IndexEntry<Header>, 'body'> | undefined {
    return attempt(() => {
      const descriptor = openSync(join(this.path, name), 'r');
      try {
        let length = readSync(descriptor, scratch, 0, FIRST_READ_BYTES, 0);
        if (bodyOffset(scratch) > length) length = readSync(descriptor, scratch, 0, scratch.length, 0);
        return decode<Header>(scratch.subarray(0, length), stamp);
      } finally {
        closeSync(descriptor);
      }
    });
  }

  read<Header>(name: string, stamp: string): IndexEntry<Header> | undefined {
    return attempt(() => decode<Header>(readFileSync(join(this.path, name)), stamp));
  }

  write<Header>(name: string, stamp: string, { header, filter, body }: IndexEntry<Header>): void {
    const json = Buffer.from(JSON.stringify(header));
    const data = Buffer.concat([Buffer.alloc(FIELD_OFFSET.header), json, filter, ...(body ? [body] : [])]);
    data.writeUInt32BE(json.length, FIELD_OFFSET.headerLength);
    data.writeUInt32BE(filter.length, FIELD_OFFSET.filterLength);
    const checked = data.subarray(FIELD_OFFSET.headerLength, bodyOffset(data));
    data.writeUInt32BE(crc32(checked, crc32(FORMAT + stamp)), FIELD_OFFSET.checksum);
    attempt(() => {
      const { bavail, bsize } = statfsSync(dirname(this.path));
      if (bavail * bsize < MIN_FREE_BYTES) return;
      // This does not create the session's folder, so it cannot bring back a session that has just been removed.
      if (!existsSync(this.path)) mkdirSync(this.path, { mode: 0o700 });
      writeFileSync(join(this.path, name), data, { mode: 0o600 });
    });
  }

  /** Deletes the entries whose names start with `prefix`, except those in `kept`. */
  prune(prefix: string, kept: Set<string>): void {
    for (const name of attempt(() => readdirSync(this.path)) ?? [])
      if (name.startsWith(prefix) && !kept.has(name)) attempt(() => rmSync(join(this.path, name), { recursive: true }));
  }
}

/** The length of an entry's file without its filter and its body. */
export const headerBytes = (header: unknown) => FIELD_OFFSET.header + JSON.stringify(header).length;
