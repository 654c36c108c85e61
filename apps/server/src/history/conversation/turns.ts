// Adds entries from hooks and transcripts to the current turn. A turn from a better source replaces the same turn from a worse.

import type { EntryContent } from '@roam/protocol/conversation';
import { isQuotingNotice, takeMessage } from './messages.ts';
import type { Report } from './reports.ts';
import type { Turn } from './state.ts';
import { type ConversationStore, ROW_COLUMNS, type Row } from './store.ts';
import { bounded, digestOf, likenessOf } from './text.ts';

export type Prompt = Extract<EntryContent, { type: 'prompt' }>;

/** This many entries of a replaced turn pass their ids on. */
const MAX_REUSED_IDS = 200;

/** Takes entries out of the conversation. Returns what their successors need to take their ids. */
export function replaceRows(store: ConversationStore, rows: Row[]): NonNullable<Turn['replaced']> {
  for (const { position } of rows) store.change(position, { status: 'replaced' });
  return rows.slice(0, MAX_REUSED_IDS).map(({ position }) => {
    const entry = store.entryAt(position);
    return [likenessOf(entry), entry.id];
  });
}

function rowsOfTurn(store: ConversationStore, promptPosition: number): Row[] {
  const rows: Row[] = [];
  for (const row of store.iterate<Row>(`SELECT ${ROW_COLUMNS} FROM entries WHERE position >= ?`, promptPosition)) {
    if (rows[0] && (row.type === 'prompt' || row.source !== rows[0].source)) break;
    rows.push(row);
  }
  return rows.filter(({ status }) => status !== 'replaced');
}

/** Adds an entry to the current turn, and returns its position. `digest` is that of the text as its source gave it. */
export function addToTurn(
  store: ConversationStore,
  turn: Turn,
  entry: EntryContent,
  { key = null, digest = digestOf(entry), ...given }: Partial<Pick<Row, 'key' | 'digest' | 'knownSince'>> = {},
): number {
  const { source, start, promptTime, reportTime, replaced = [] } = turn;
  const time = Date.parse(entry.time);
  const likeness = replaced.length > 0 && likenessOf(entry);
  const predecessor = replaced.findIndex((pair) => pair[0] === likeness);
  const id = predecessor < 0 ? undefined : replaced.splice(predecessor, 1)[0]?.[1];
  const knownSince = Math.min(given.knownSince ?? time, time);
  const row = { source, type: entry.type, key, digest, time, turnStart: start, knownSince, promptTime, reportTime };
  const position = store.append(row, bounded(entry), id);
  turn.lonePrompt = entry.type === 'prompt' ? position : undefined;
  Object.assign(store.state, { source, hasOwnEntries: true });
  return position;
}

/** Finds the prompt's sender, and the turn that hooks or the inbox have already given for it. */
function findEarlierVersion(store: ConversationStore, prompt: Prompt, report: Report | undefined) {
  const fromHook = report?.position ? store.entryAt(report.position) : undefined;
  if (fromHook?.type === 'prompt' && fromHook.sender)
    return { position: report?.position, sent: { text: fromHook.text, sender: fromHook.sender } };
  const { message, position } = takeMessage(store, prompt) ?? {};
  return {
    position: report?.position ?? position,
    sent: message && { text: message.text, sender: message.sender },
    sentAt: message && Date.parse(message.createdAt),
  };
}

/** Stores a prompt, and makes its turn the current one. */
export function beginTurn(
  store: ConversationStore,
  prompt: Prompt,
  { source, reading, key, report }: Pick<Turn, 'source' | 'reading'> & { key?: string; report: Report | undefined },
): Turn {
  const { state } = store;
  const time = Date.parse(prompt.time);
  const { position, sent, sentAt } = findEarlierVersion(store, prompt, report);
  const earlier = position ? rowsOfTurn(store, position) : [];
  // The agent may have changed the message's text beyond recognition. But a reported prompt is the message in flight.
  const last = report && !position ? store.findRow(`status = 'shown' ORDER BY position DESC`) : undefined;
  if (last?.source === 'inbox' && last.type === 'prompt' && last.key !== null) earlier.push(last);

  const turn: Turn = { source, reading, start: time, promptTime: time, reportTime: report?.time ?? null };
  if (earlier.length > 0) turn.replaced = replaceRows(store, earlier);
  // A link can be made while an earlier message still waits, such as the hand-over of a fork.
  const knownSince = isQuotingNotice(prompt) ? 0 : (sentAt ?? earlier[0]?.knownSince);
  addToTurn(store, turn, { ...prompt, ...sent }, { key, digest: digestOf(prompt), knownSince });
  state.turn = turn;
  return turn;
}

/** The turn of entries that come with no prompt before them. No hook vouches for it. */
export function turnWithoutPrompt(store: ConversationStore, source: Turn['source'], reading: number, time: number) {
  const turn: Turn = { source, reading, start: time, promptTime: time, reportTime: null };
  store.state.turn = turn;
  return turn;
}
