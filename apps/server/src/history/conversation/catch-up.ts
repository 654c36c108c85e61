// Brings a store up to date, one short step at a time, so that other work on the thread gets its turn.

import { findAdapter, OWN_HOOKS_FORMAT } from '@roam/agents/adapters/find-adapter';
import * as z from 'zod';
import { ConversationDatabase, type StorePlace } from '../../host/conversations/database.ts';
import { findKeptCopy } from '../../host/conversations/kept-transcript.ts';
import { addHookEntry, dropHooks, isInDatabase, peekHooks, queueHooks, type ReadEvents, splitHooks } from './hooks.ts';
import { listMessages, noteMessage, type SentMessage } from './messages.ts';
import type { StoreState, Transcript } from './state.ts';
import type { ConversationStore } from './store.ts';
import { readTranscriptDatabase } from './transcript-database.ts';
import { replaceHookEntries, TranscriptEntries } from './transcript-entries.ts';
import { readTranscriptFile } from './transcript-file.ts';
import { type Bookmark, bookmarkSchema, type TranscriptPiece } from './transcript-piece.ts';

export type MessageCursor = StoreState['messages'];

export interface CatchUpQuery extends StorePlace {
  /** The `hooks` key of a dispatched agent's profile, or null if it has none. It is undefined for any other session. */
  format: string | null | undefined;
  /** The transcript in the agent's record, which is read if no hook has named one. */
  recorded: Transcript | undefined;
  /** The session's folder, once its program has ended. While it runs, the hooks know more than a copy of a transcript. */
  copiesIn?: string;
  /** The messages that are new or may have changed since the cursor `from`. Without them, a step only returns that cursor. */
  messages: { from: MessageCursor; changed: SentMessage[]; to: MessageCursor; hasMore: boolean } | undefined;
}

export interface CatchUpResult {
  isDone: boolean;
  /** Differs after any change to the entries. */
  version: string;
  messages: MessageCursor;
  /** The transcript, if it is a file. */
  path: string | undefined;
}

const progressSchema = z.object({ reading: z.int(), bookmark: bookmarkSchema, hasEntries: z.boolean() });

type Place = Pick<CatchUpQuery, keyof StorePlace | 'copiesIn'>;

/** If the CLI has deleted a transcript, this reads roam's copy, unless that has less than what was read already. */
function readFileOrCopy(path: string, { copiesIn }: Place, read: (path: string) => TranscriptPiece | undefined) {
  const original = read(path);
  if (original || !copiesIn) return original;
  const copy = findKeptCopy(copiesIn, path);
  const piece = copy ? read(copy) : undefined;
  return piece?.isRestarted ? undefined : piece;
}

function readPiece({ format, name }: Transcript, place: Place, from?: Bookmark, until?: number) {
  const { conversations, readTranscriptRecord } = findAdapter({ hooks: format }) ?? OWN_HOOKS_FORMAT;
  if (conversations.type === 'files')
    return readFileOrCopy(name, place, (path) => readTranscriptFile(path, readTranscriptRecord, from, until));
  try {
    const database = new ConversationDatabase(conversations, place);
    return readTranscriptDatabase(database, name, readTranscriptRecord, from, until);
  } catch {
    // If a new version of the CLI has other tables, the hooks still tell most of the conversation.
    return undefined;
  }
}

/** Stores the next piece of a transcript. `hasEntries` says whether the transcript is of use at all. */
function readOn(
  store: ConversationStore,
  transcript: Transcript | undefined,
  place: Place,
  until: number | undefined,
): { end: TranscriptPiece['end']; hasEntries: boolean } {
  const { state } = store;
  const stored =
    transcript && store.get<{ value: string }>('SELECT value FROM transcripts WHERE name = ?', transcript.name);
  const before = stored && progressSchema.parse(JSON.parse(stored.value));
  const piece = transcript && readPiece(transcript, place, before?.bookmark, until);
  if (!transcript || !piece) return { end: 'all', hasEntries: false };

  const { items, bookmark, end, isRestarted } = piece;
  const progress = before && !isRestarted ? before : { reading: ++state.readings, hasEntries: false };
  if (!progress.hasEntries) {
    state.settledPosition = state.lastPosition;
    replaceHookEntries(store, transcript.name, items);
  }
  // A database changes its records in place, so it has no reason to save a turn again.
  new TranscriptEntries(store, progress.reading, isInDatabase(transcript)).add(items);
  if (end === 'all') state.settledPosition = state.lastPosition;

  const hasEntries = progress.hasEntries || items.length > 0;
  const value = JSON.stringify({ reading: progress.reading, bookmark, hasEntries });
  if (value !== stored?.value) store.run('INSERT OR REPLACE INTO transcripts VALUES (?, ?)', transcript.name, value);
  return { end, hasEntries };
}

/** Reads the transcripts in the order in which the hooks named them. Returns false if more is left. */
function followHooks(store: ConversationStore, query: CatchUpQuery): boolean {
  const { state } = store;
  const hooks = peekHooks(store);
  state.transcript ??= hooks.find(({ transcript }) => transcript)?.transcript ?? query.recorded;
  const { taken, next } = splitHooks(hooks, state.transcript);

  if (!next && readOn(store, state.leftTranscript, query, undefined).end === 'size') return false;
  const { end, hasEntries } = readOn(store, state.transcript, query, next?.time);
  if (end === 'size') return false;
  if (!hasEntries) for (const hook of taken) addHookEntry(store, hook);
  dropHooks(store, taken);

  if (next?.transcript && next.transcript.name !== state.transcript?.name)
    Object.assign(state, { leftTranscript: state.transcript, transcript: next.transcript });
  else if (!next && hasEntries) state.leftTranscript = undefined;
  return !next;
}

function takeMessages(store: ConversationStore, { messages }: CatchUpQuery): boolean {
  if (!messages || messages.from.last !== store.state.messages.last) return false;
  for (const message of messages.changed) noteMessage(store, message);
  store.state.messages = messages.to;
  return !messages.hasMore;
}

/** Messages and reports are taken first, so that they are there when the prompts that they belong to are read. */
export function catchUp(store: ConversationStore, readEvents: ReadEvents, query: CatchUpQuery): CatchUpResult {
  const { state } = store;
  if (query.format && query.format !== 'own') state.reportsPrompts = true;
  const isDone =
    takeMessages(store, query) &&
    queueHooks(store, readEvents, query.format) &&
    followHooks(store, query) &&
    listMessages(store);
  const { id, revision, messages, transcript } = state;
  return {
    isDone,
    version: `${id}.${revision}`,
    messages,
    path: transcript && !isInDatabase(transcript) ? transcript.name : undefined,
  };
}
