import { statSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { compressedPath, segmentPath } from '@roam/journal/files';
import { decodeFrame, encodeFrame, toBytes, toText } from '@roam/protocol/frames';
import { KIB } from '@roam/protocol/limits';
import { LRUCache } from 'lru-cache';
import { coversRows } from '../covered-rows.ts';
import type { Journal, JournalLocation } from '../journal.ts';
import { openJournal } from '../open-journal.ts';
import { droppedBytes, listParts, type Part } from '../parts.ts';
import { isRowless } from '../rowless-parts.ts';
import { buildFilter } from './gram-filter.ts';
import { headerBytes, type IndexFolder } from './index-folder.ts';
import { type PartText, replayPart } from './part-text.ts';
import type { FilterTest } from './required-grams.ts';
import type { RowTime } from './row-times.ts';
import type { Steps } from './steps.ts';

/** An entry takes at most this share of its part's output. If the part's text does not fit, it has only the filter. */
const MAX_SHARE = 0.29;
/** A file takes whole blocks of the disk, so the first block is always filled. */
const BLOCK_BYTES = 4 * KIB;
/** Higher levels take twice as long, and save little. */
const GZIP_LEVEL = 4;

const PREFIX = 'terminal-';
const nameOf = (segment: number) => PREFIX + segment;

interface Header {
  start: Omit<Part, 'next'>;
  /** What the text depends on besides the segment. */
  end: string;
  lastScreen: RowTime[];
}

const endOf = ({ next }: Part) => `${next?.offset} ${next?.firstRow}`;

function compress({ text, ...rest }: PartText): Uint8Array {
  return gzipSync(encodeFrame({ type: 'text', ...rest }, toBytes(text)), { level: GZIP_LEVEL });
}

function decompress(body: Uint8Array | undefined): PartText | undefined {
  if (!body?.length) return undefined;
  try {
    const { header, payload } = decodeFrame<PartText & { type: 'text' }>(gunzipSync(body, { chunkSize: 256 * KIB }));
    return { ...header, text: toText(payload) };
  } catch {
    return undefined;
  }
}

/**
 * A journal as one search sees it. It takes a part's text from the index if it can. Otherwise it replays the part, and
 * puts the result in the index. An entry also has a filter, with which most parts need not be read at all.
 */
export class IndexedTerminal {
  parts: Part[] = [];

  private readonly journal: Journal;
  private readonly location: JournalLocation;
  private readonly index: IndexFolder;
  /** These three are by the offset of a segment. Only a segment that may have an entry has a stamp. */
  private readonly stamps = new Map<number, string>();
  private readonly headers = new Map<number, Header>();
  private readonly ruledOut = new Set<number>();
  /** A search needs a part's neighbours too. */
  private readonly texts = new LRUCache<Part, PartText>({ max: 4 });

  constructor(location: JournalLocation, index: IndexFolder) {
    const journal = openJournal(location);
    // Segments that begin during the search are left out, so that a flood cannot keep it going.
    const segments = journal.segments();
    this.journal = { ...journal, segments: () => segments };
    this.location = location;
    this.index = index;
  }

  /** Lists the parts, and tests the filter of each part that has an entry. */
  *open(mayMatch: FilterTest): Steps<this> {
    const { journal, stamps, headers, ruledOut } = this;
    const segments = journal.segments();
    for (const segment of segments) {
      const stamp = this.stampOf(segment);
      if (!stamp) continue;
      stamps.set(segment, stamp);
      const entry = this.index.peek<Header>(nameOf(segment), stamp);
      if (entry) headers.set(segment, entry.header);
      if (entry && !mayMatch(entry.filter)) ruledOut.add(segment);
      yield;
    }

    this.parts = listParts(journal, new Map([...headers].map(([offset, { start }]) => [offset, start])));
    const following = new Map(segments.map((segment, index) => [segment, segments[index + 1]]));
    for (const part of this.parts) {
      const { offset, next } = part;
      // A stamp covers one segment, and a part has more of them if the start of the following one is damaged.
      if (next?.offset !== following.get(offset)) stamps.delete(offset);
      if (stamps.has(offset) && headers.get(offset)?.end === endOf(part)) continue;
      headers.delete(offset);
      ruledOut.delete(offset);
    }
    return this;
  }

  get droppedBytes(): number {
    return droppedBytes(this.journal, this.parts);
  }

  mayHaveMatch = (part: Part) => !isRowless(part) && !this.ruledOut.has(part.offset);

  *textOf(part: Part): Steps<PartText> {
    const text = this.texts.get(part) ?? this.readText(part) ?? this.replay(part);
    this.texts.set(part, text);
    yield;
    return text;
  }

  /** Turns a row's time into milliseconds since 1970, by asking earlier parts if necessary. */
  *resolveTime(partIndex: number, rowTime: RowTime): Steps<number> {
    let time = rowTime;
    for (let index = partIndex; time < 0; index--) {
      const previous = this.parts[index - 1];
      if (previous) yield* this.ensureHeader(previous);
      const earlier = previous && this.headers.get(previous.offset)?.lastScreen[-1 - time];
      time = earlier ?? this.parts[index]?.time ?? 0;
    }
    return time;
  }

  /** Makes the missing entries, and deletes those whose output has been dropped. */
  *update({ withLastPart }: { withLastPart: boolean }): Steps<void> {
    this.index.prune(PREFIX, new Set(this.journal.segments().map(nameOf)));
    for (const part of this.parts.toReversed())
      if (this.stamps.has(part.offset) && (part.next || withLastPart)) yield* this.ensureHeader(part);
  }

  private *ensureHeader(part: Part): Steps<void> {
    if (this.headers.has(part.offset)) return;
    this.texts.set(part, this.replay(part));
    yield;
  }

  /** Returns undefined for a segment that a guest sees differently from the owner, since entries are the owner's view. */
  private stampOf(segment: number): string | undefined {
    const { folder, cutoff } = this.location;
    if (cutoff && cutoff.offset > 0 && (segment < cutoff.offset || coversRows(cutoff))) return undefined;
    const options = { throwIfNoEntry: false };
    const file = statSync(segmentPath(folder, segment), options) ?? statSync(compressedPath(folder, segment), options);
    return file && `${segment} ${file.size} ${file.mtimeMs}`;
  }

  private readText(part: Part): PartText | undefined {
    const stamp = this.stamps.get(part.offset);
    if (!stamp || !this.headers.has(part.offset)) return undefined;
    const entry = this.index.read<Header>(nameOf(part.offset), stamp);
    return entry?.header.end === endOf(part) ? decompress(entry.body) : undefined;
  }

  private replay(part: Part): PartText {
    const { content, lastScreen, outputBytes } = replayPart(this.journal, part);
    const { next: _, ...start } = part;
    const header: Header = { start, end: endOf(part), lastScreen };
    this.headers.set(part.offset, header);
    const stamp = this.stamps.get(part.offset);
    if (!stamp || stamp !== this.stampOf(part.offset)) return content;

    const blocks = Math.max(Math.floor((MAX_SHARE * outputBytes) / BLOCK_BYTES), 1);
    const room = blocks * BLOCK_BYTES - headerBytes(header);
    const filter = buildFilter(content.text, room);
    const body = compress(content);
    const fits = filter.length + body.length <= room;
    this.index.write(nameOf(part.offset), stamp, { header, filter, body: fits ? body : undefined });
    return content;
  }
}
