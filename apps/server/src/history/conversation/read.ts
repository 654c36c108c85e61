// Every reader of a stored conversation goes through this file, so that none can show a guest what came before their link.

import type { Conversation, ConversationUpdate, Entry } from '@roam/protocol/conversation';
import { MIB } from '@roam/protocol/limits';
import { type ConversationStore, openStore, type Row } from './store.ts';

/** A batch ends once it has this many characters, so that reading a long conversation takes little memory. */
const BATCH_LENGTH = MIB;
const BATCH_ENTRIES = 500;

/**
 * An entry's own time is no proof, because an agent that resumes or compacts a conversation may save old turns again, or
 * a summary of them, with the current time. So a turn dated after the link is shown only if a hook reported its prompt
 * after the link. A user's own hooks need not report prompts, and the times are then all there is to go by.
 */
const GUEST_MAY_SEE = `(:since IS NULL OR
  (knownSince >= :since AND (promptTime < :since OR reportTime >= :since OR NOT :reportsPrompts)))`;

export interface View {
  /** A guest's cutoff, in milliseconds since 1970. */
  since?: number;
  /** Gives the whole text of tool calls. */
  whole?: boolean;
}

type TextRow = Pick<Row, 'position' | 'revision' | 'status'> & { json: string };

const toEntry = ({ position, json }: TextRow): Entry => ({ ...JSON.parse(json), position });

/** No entry before this position is as late as `time`. */
function firstPositionAt(store: ConversationStore, time: number): number {
  const sql = 'SELECT position FROM entries WHERE latestTime >= ? ORDER BY latestTime, position LIMIT 1';
  return store.get<{ position: number }>(sql, time)?.position ?? store.state.lastPosition + 1;
}

/** `clause` is a condition and an order. */
function select(store: ConversationStore, { since, whole }: View, clause: string, parameters: object) {
  return store.iterate<TextRow>(
    `SELECT position, revision, status, ${whole ? 'coalesce(whole, short)' : 'short'} AS json
      FROM entries WHERE ${GUEST_MAY_SEE} AND ${clause}`,
    { since: since ?? null, reportsPrompts: Number(store.state.reportsPrompts), ...parameters },
  );
}

/** The shown entries from the position `from` to the position `to`, beginning at either end. */
function selectShown(store: ConversationStore, view: View, from: number, to: number, order: 'ASC' | 'DESC') {
  const first = Math.max(from, firstPositionAt(store, view.since ?? 0));
  const clause = `status = 'shown' AND position BETWEEN :first AND :to ORDER BY position ${order}`;
  return select(store, view, clause, { first, to });
}

function take(rows: Iterable<TextRow>, limit: number, maxLength = Number.POSITIVE_INFINITY) {
  const taken: TextRow[] = [];
  let length = 0;
  for (const row of rows) {
    if (taken.length >= limit || length >= maxLength) return { rows: taken, hasMore: true };
    taken.push(row);
    length += row.json.length;
  }
  return { rows: taken, hasMore: false };
}

/** A cursor says that its holder has the entries up to `position`, as they were at `revision`. */
const formatCursor = ({ state }: ConversationStore, revision: number, position: number) =>
  `${state.id}.${revision}.${position}`;

/** The cursor of someone who has no entry yet. It fits any store. */
export const START_CURSOR = '0.0.0';

export interface PageQuery extends View {
  limit: number;
  before?: number;
  around?: number;
  /** Leaves out the entries from before this time. */
  from?: number;
}

export const EMPTY_PAGE: Conversation = {
  ...{ entries: [], hasEarlier: false, hasLater: false },
  ...{ source: 'inbox', cursor: START_CURSOR },
};

export function readPage(store: ConversationStore, { limit, before, around, from, ...view }: PageQuery): Conversation {
  const { lastPosition, revision, source } = store.state;
  const split = around ?? before ?? lastPosition + 1;
  const laterLimit = around === undefined ? 0 : Math.ceil(limit / 2);
  // Whole entries can be fifty times as long, so a page of those may have fewer than `limit`.
  const maxLength = view.whole ? BATCH_LENGTH : undefined;
  const later = take(selectShown(store, view, split, lastPosition, 'ASC'), laterLimit, maxLength);
  const first = firstPositionAt(store, from ?? 0);
  const earlier = take(selectShown(store, view, first, split - 1, 'DESC'), limit - later.rows.length, maxLength);
  const end = later.hasMore ? (later.rows.at(-1)?.position ?? split - 1) : lastPosition;
  const undone = around ? [...select(store, view, `position = :around AND status = 'undone'`, { around })] : [];
  return {
    entries: [...earlier.rows.reverse(), ...later.rows].map(toEntry),
    hasEarlier: earlier.hasMore,
    hasLater: later.hasMore,
    isAroundUndone: undone.length > 0 || undefined,
    source,
    cursor: formatCursor(store, revision, end),
  };
}

export interface UpdateQuery extends View {
  cursor: string;
  /** For someone who has no entry yet: begins with this many entries from the end. */
  last?: number;
  /** The most entries to add after the cursor's position. */
  limit?: number;
}

export const emptyUpdate = (cursor: string): ConversationUpdate => ({
  ...{ entries: [], removed: [], hasUndone: false, hasMoreChanges: false, hasLater: false },
  ...{ cursor: START_CURSOR, isReset: cursor !== START_CURSOR },
});

/** Returns the position after which `count` entries are shown. */
function positionBeforeLast(store: ConversationStore, view: View, count: number | undefined): number {
  if (count === undefined) return 0;
  let left = count;
  for (const { position } of selectShown(store, { since: view.since }, 0, store.state.lastPosition, 'DESC'))
    if (left-- === 0) return position;
  return 0;
}

/** Returns what has changed among the entries that the cursor's holder has. If that is all, it adds later entries too. */
export function readUpdate(
  store: ConversationStore,
  { cursor, last, limit, ...view }: UpdateQuery,
): ConversationUpdate {
  const { id, revision, lastPosition } = store.state;
  const [cursorId, ...numbers] = cursor.split('.');
  const fits = cursorId === id && Number(numbers[0]) <= revision;
  const [known = 0, position = 0] = fits ? numbers.map(Number) : [revision, positionBeforeLast(store, view, last)];

  // The plus keeps SQLite from walking the entries by position, which would visit all of them.
  const changedRows = select(store, view, 'revision > :known AND +position <= :position ORDER BY revision', {
    known,
    position,
  });
  const changed = take(changedRows, BATCH_ENTRIES, BATCH_LENGTH);
  const laterLimit = changed.hasMore ? 0 : (limit ?? BATCH_ENTRIES);
  const later = take(selectShown(store, view, position + 1, lastPosition, 'ASC'), laterLimit, BATCH_LENGTH);

  const shown = changed.rows.filter(({ status }) => status === 'shown').sort((a, b) => a.position - b.position);
  return {
    entries: [...shown, ...later.rows].map(toEntry),
    removed: changed.rows.flatMap((row) => (row.status === 'shown' ? [] : row.position)),
    hasUndone: changed.rows.some(({ status }) => status === 'undone'),
    hasMoreChanges: changed.hasMore,
    hasLater: later.hasMore,
    cursor: formatCursor(
      store,
      changed.hasMore ? (changed.rows.at(-1)?.revision ?? known) : revision,
      later.hasMore ? (later.rows.at(-1)?.position ?? position) : lastPosition,
    ),
    isReset: !fits && cursor !== START_CURSOR,
  };
}

export interface StoredEntry {
  entry: Entry;
  /** A rewind has undone the entry's turn, so pages leave it out. */
  isUndone: boolean;
}

/**
 * Yields a session's entries from the position `from` to the position `to`, with their whole text. It blocks, so call it
 * on a worker thread. The store is open only while a batch is read, so the caller may pause or stop at any entry.
 */
export function* readStoredEntries(
  sessionFolder: string,
  { from = 0, to = Number.MAX_SAFE_INTEGER, since }: { from?: number; to?: number; since?: number } = {},
): Generator<StoredEntry> {
  const clause = `+status != 'replaced' AND position BETWEEN :first AND :to ORDER BY position`;
  for (let first = from; ; ) {
    const batch = readStore(sessionFolder, (store) =>
      take(select(store, { since, whole: true }, clause, { first, to }), BATCH_ENTRIES, BATCH_LENGTH),
    );
    for (const row of batch?.rows ?? []) {
      first = row.position + 1;
      yield { entry: toEntry(row), isUndone: row.status === 'undone' };
    }
    if (!batch?.hasMore) return;
  }
}

export interface StoreVersion {
  id: string;
  revision: number;
  lastPosition: number;
}

/** Returns the store's version, and the lowest position at which it differs from the version `known`, if it differs. */
export function readStoreVersion(sessionFolder: string, known?: Pick<StoreVersion, 'id' | 'revision'>) {
  return readStore(sessionFolder, (store): StoreVersion & { firstChange: number | undefined } => {
    const { id, revision, lastPosition } = store.state;
    if (known?.id !== id || known.revision > revision) return { id, revision, lastPosition, firstChange: 1 };
    const sql = 'SELECT min(+position) AS first FROM entries WHERE revision > ?';
    const firstChange = store.get<{ first: number | null }>(sql, known.revision)?.first ?? undefined;
    return { id, revision, lastPosition, firstChange };
  });
}

function readStore<Result>(sessionFolder: string, read: (store: ConversationStore) => Result): Result | undefined {
  const store = openStore(sessionFolder);
  try {
    return store?.read(() => read(store));
  } finally {
    store?.close();
  }
}
