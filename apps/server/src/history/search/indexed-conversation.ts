// The index of a conversation. Its entries are cut into chunks, each chunk has a filter, and a catalog lists the chunks.
// The text itself is read from the conversation's store, which is quick, and which decides what a guest may see.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readStoredEntries, readStoreVersion } from '../conversation/read.ts';
import { CONVERSATION_FILE, storeStamp } from '../conversation/store.ts';
import { type Field, fieldsOf, joinFields } from './conversation-text.ts';
import { buildFilter } from './gram-filter.ts';
import type { IndexFolder } from './index-folder.ts';
import type { FilterTest } from './required-grams.ts';
import type { Steps } from './steps.ts';

/** A chunk ends with the entry that brings it to this many characters. */
const CHUNK_LENGTH = 500_000;

/** File times are coarse, so a store that changed more recently than this may change again and keep its stamp. */
const SETTLED_MS = 2000;

const CATALOG = 'conversation';
const PREFIX = 'conversation-';

export interface Chunk {
  /** The positions of its first and last entries. */
  from: number;
  to: number;
  /** The store's id and revision when the chunk was made. */
  version: string;
  latestTime: number;
}

interface Catalog {
  /** While the store has this stamp, it need not even be opened. */
  stamp?: string;
  version: { id: string; revision: number };
  chunks: Chunk[];
}

const nameOf = ({ from }: Chunk) => PREFIX + from;
const stampOf = ({ from, to, version }: Chunk) => `${version} ${from} ${to}`;

export class IndexedConversation {
  private readonly folder: string;
  private readonly index: IndexFolder;

  constructor(sessionFolder: string, index: IndexFolder) {
    this.folder = sessionFolder;
    this.index = index;
  }

  /** Returns the chunks, after making those that have changed again. */
  *update(): Steps<Chunk[]> {
    const { folder, index } = this;
    const stamp = storeStamp(folder);
    if (!stamp) return [];
    const known = index.read<Catalog>(CATALOG, '')?.header;
    if (known?.stamp === stamp) return known.chunks;

    const changedAt = statSync(join(folder, CONVERSATION_FILE), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    const isSettled = Date.now() - changedAt > SETTLED_MS;
    const current = readStoreVersion(folder, known?.version);
    if (!current) return [];
    const { id, revision, lastPosition, firstChange } = current;
    // The last chunk is made again after any change, so that new entries fill it up.
    const chunks = (known?.chunks ?? []).filter(
      ({ to }, at, all) => firstChange === undefined || (to < firstChange && at < all.length - 1),
    );

    const version = `${id} ${revision}`;
    let fields: Field[] = [];
    let length = 0;
    const endChunk = (to: number) => {
      const latestTime = fields.reduce((latest, { time }) => Math.max(latest, time), 0);
      const chunk = { from: (chunks.at(-1)?.to ?? 0) + 1, to, version, latestTime };
      this.writeFilter(chunk, fields);
      chunks.push(chunk);
      [fields, length] = [[], 0];
    };
    for (const stored of readStoredEntries(folder, { from: (chunks.at(-1)?.to ?? 0) + 1, to: lastPosition })) {
      for (const field of fieldsOf(stored)) {
        fields.push(field);
        length += field.text.length;
      }
      if (length >= CHUNK_LENGTH) endChunk(stored.entry.position ?? lastPosition);
      yield;
    }
    if (fields.length > 0) endChunk(lastPosition);

    const header: Catalog = { stamp: isSettled ? stamp : undefined, version: { id, revision }, chunks };
    index.write(CATALOG, '', { header, filter: new Uint8Array(0) });
    index.prune(PREFIX, new Set(chunks.map(nameOf)));
    return chunks;
  }

  /** Returns a chunk's fields, or none if its filter rules a match out. `cutoffTime` is that of a guest's link. */
  read(chunk: Chunk, mayMatch: FilterTest, cutoffTime: number | undefined): Field[] {
    const filter = this.index.peek(nameOf(chunk), stampOf(chunk))?.filter;
    if (filter && !mayMatch(filter)) return [];
    const { from, to } = chunk;
    const fields = [...readStoredEntries(this.folder, { from, to, since: cutoffTime })].flatMap(fieldsOf);
    if (!filter && cutoffTime === undefined) this.writeFilter(chunk, fields);
    return fields;
  }

  private writeFilter(chunk: Chunk, fields: Field[]): void {
    this.index.write(nameOf(chunk), stampOf(chunk), { header: null, filter: buildFilter(joinFields(fields)) });
  }
}
