// What a rewind and a fork do to a stored conversation.

import type { EntryContent } from '@roam/protocol/conversation';
import { initialState, type TimeRange } from './state.ts';
import { type ConversationStore, ROW_COLUMNS, type Row } from './store.ts';

/** The part of a conversation before the first prompt at or after `until`, without the turns that began in `undone`. */
export interface Branch {
  until: number;
  undone: TimeRange[];
}

/** The `turnStart` of an inherited entry, which no range of times includes. */
const INHERITED = -1;

export function setUndone(store: ConversationStore, ranges: TimeRange[]): void {
  store.state.undone = ranges;
  const rows = store.all<Pick<Row, 'position' | 'status' | 'turnStart'>>(
    `SELECT position, status, turnStart FROM entries WHERE status != 'replaced' ORDER BY position`,
  );
  for (const { position, status, turnStart } of rows) {
    const wanted = store.isUndone(turnStart) ? 'undone' : 'shown';
    if (status !== wanted) store.change(position, { status: wanted });
  }
}

export function rowsOfBranch(store: ConversationStore, { until, undone }: Branch): Row[] {
  const rows = store.all<Row>(`SELECT ${ROW_COLUMNS} FROM entries WHERE status != 'replaced' ORDER BY position`);
  const end = rows.findIndex(({ type, turnStart }) => type === 'prompt' && turnStart >= until);
  const isUndone = ({ turnStart }: Row) => undone.some(({ from, to }) => turnStart >= from && turnStart <= to);
  return rows.slice(0, end < 0 ? undefined : end).filter((row) => !isUndone(row));
}

/** Makes a conversation begin with these entries. Whatever it had is read again, so that it comes after them. */
export function inherit(store: ConversationStore, rows: Row[], entryAt: (position: number) => EntryContent): void {
  if (store.state.hasInherited) return;
  for (const { position } of store.all<Row>('SELECT position FROM entries'))
    store.change(position, { status: 'replaced', key: null });
  for (const table of ['transcripts', 'hooks', 'reports', 'messages']) store.run(`DELETE FROM ${table}`);
  const { id, revision, lastPosition, latestTime, undone } = store.state;
  const source = rows.at(-1)?.source ?? 'inbox';
  store.state = { ...initialState(id), revision, lastPosition, latestTime, undone, source, hasInherited: true };

  // No guest with a cutoff sees these entries, and no rewind of the fork undoes them.
  for (const { position, revision: _revision, status: _status, ...row } of rows)
    store.append({ ...row, key: null, knownSince: 0, turnStart: INHERITED }, entryAt(position));
}
