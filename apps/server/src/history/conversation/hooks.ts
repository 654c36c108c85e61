// Takes the hooks out of a session's event log, and keeps them in a queue until the transcripts have been read up to them.

import { EntryLog } from '@roam/agents/adapter-api/entry-log';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { type Hook, parseHook } from '@roam/agents/signals/hook-payload';
import type { EntryContent } from '@roam/protocol/conversation';
import type { SessionEvent } from '@roam/protocol/session-events';
import { addReport, isReportOpen, linkReport } from './reports.ts';
import type { Transcript } from './state.ts';
import type { ConversationStore } from './store.ts';
import { addToTurn, beginTurn, turnWithoutPrompt } from './turns.ts';

/** Yields a session's events after the one with this number, in batches. */
export type ReadEvents = (after: number) => Iterable<SessionEvent[]>;

const BATCHES_AT_ONCE = 8;
const HOOKS_AT_ONCE = 100;

export interface QueuedHook {
  number: number;
  time: number;
  transcript?: Transcript;
  entry?: EntryContent;
  report?: number;
}

export const isInDatabase = ({ format }: Pick<Transcript, 'format'>) =>
  findAdapter({ hooks: format })?.conversations.type === 'database';

/** Returns where a CLI saves a conversation, given its id and the path that a hook has named. */
export function locateTranscript(format: string, id?: string | null, path?: string): Transcript | undefined {
  const name = isInDatabase({ format }) ? id : path;
  return name ? { format, name } : undefined;
}

function entryOf({ moment, text, tool }: Hook, time: number): EntryContent | undefined {
  const log = new EntryLog();
  const stamp = { id: '', time: new Date(time).toISOString() };
  if (moment === 'prompt') log.say('prompt', stamp, text);
  if (moment === 'tool' && tool) log.call(stamp, tool.name, tool.input);
  if (moment === 'stop') log.say('reply', stamp, text);
  if (moment === 'failure') log.say('notice', stamp, text);
  return log.entries[0];
}

/** `format` names the hooks of a dispatched agent, and is null if it has none. In a shell, any agent's hooks count. */
function queueHook(store: ConversationStore, hook: Hook, time: number, format: string | null | undefined): void {
  const isOwn = !hook.subagent && (format === undefined || hook.source === format);
  const entry = entryOf(hook, time);
  const transcript = isOwn ? locateTranscript(hook.source, hook.conversation, hook.transcript) : undefined;
  const report = isOwn && hook.moment === 'prompt' ? addReport(store, time, hook.text ?? '') : undefined;
  if (isOwn && hook.source !== 'own') store.state.reportsPrompts = true;
  if (entry || transcript)
    store.run('INSERT INTO hooks (value) VALUES (?)', JSON.stringify({ time, transcript, entry, report }));
}

/** After a power cut or a restore, the log can be shorter than what was read of it. Its numbers are then used again. */
function startOverIfLogIsShorter({ state }: ConversationStore, readEvents: ReadEvents): void {
  const { number, time, skipUntil } = state.event;
  if (number === 0) return;
  const [batch] = readEvents(number - 1);
  const first = batch?.[0];
  if (!first || (first.number === number && first.time !== time))
    state.event = { number: 0, time: 0, skipUntil: Math.max(time, skipUntil) };
}

/** Queues the hooks of the events that are new. Returns false if more events are left. */
export function queueHooks(store: ConversationStore, readEvents: ReadEvents, format: string | null | undefined) {
  const { state } = store;
  startOverIfLogIsShorter(store, readEvents);
  let batches = 0;
  for (const batch of readEvents(state.event.number)) {
    for (const event of batch) {
      const { number, time } = event;
      // The events that were lost may have reported prompts.
      if (number > state.event.number + 1) state.reportsPrompts = true;
      state.event = { ...state.event, number, time };
      const hook = event.type === 'hook' && time > state.event.skipUntil && parseHook(event.payload);
      if (hook) queueHook(store, hook, time, format);
    }
    if (++batches >= BATCHES_AT_ONCE) return false;
  }
  return true;
}

/** Returns the oldest hooks in the queue. */
export const peekHooks = (store: ConversationStore): QueuedHook[] =>
  store
    .all<{ number: number; value: string }>(`SELECT * FROM hooks ORDER BY number LIMIT ${HOOKS_AT_ONCE + 1}`)
    .map(({ number, value }) => ({ ...JSON.parse(value), number }));

/** Splits off the hooks that belong to the current transcript. `next` is the first hook that stays in the queue. */
export function splitHooks(hooks: QueuedHook[], current: Transcript | undefined) {
  const other = hooks.findIndex(({ transcript }) => transcript && transcript.name !== current?.name);
  const count = Math.min(other < 0 ? hooks.length : other, HOOKS_AT_ONCE);
  return { taken: hooks.slice(0, count), next: hooks[count] };
}

export const dropHooks = (store: ConversationStore, hooks: QueuedHook[]) =>
  store.run('DELETE FROM hooks WHERE number <= ?', hooks.at(-1)?.number ?? 0);

/** Stores a hook as an entry, for want of a transcript. A turn that a transcript has begun is left to that transcript. */
export function addHookEntry(store: ConversationStore, { entry, report, time }: QueuedHook): void {
  const { state } = store;
  if (!entry || (report !== undefined && !isReportOpen(store, report))) return;
  if (entry.type === 'prompt') {
    const vouching = { number: report ?? 0, time, position: null };
    const { lonePrompt = 0 } = beginTurn(store, entry, { source: 'hooks', reading: 0, report: vouching });
    if (report !== undefined) linkReport(store, report, lonePrompt);
    return;
  }
  if (state.turn?.source === 'transcript' && state.reportsPrompts) return;
  const turn = state.turn?.source === 'hooks' ? state.turn : turnWithoutPrompt(store, 'hooks', 0, time);
  // A hook's time is that of the event, so it is proof enough.
  turn.reportTime ??= time;
  addToTurn(store, turn, entry, { key: `hook ${state.transcript?.name}` });
}
