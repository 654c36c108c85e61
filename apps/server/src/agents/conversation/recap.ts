// Says in one line what an agent needs, and what it has done since the user left. A terminal cuts the line to its width,
// so the parts are short, and the most important comes first.

import { basename, relative, resolve } from 'node:path';
import { commandRunBy, filesChangedBy } from '@roam/agents/adapter-api/tool-effects';
import { clipped, oneLine } from '@roam/agents/state/summary';
import type { Conversation, Entry } from '@roam/protocol/conversation';
import type { Session } from '@roam/protocol/schemas';
import { actorName, isRoutineHold } from '@roam/protocol/session-text';
import { pluralize, workText } from '@roam/protocol/work-text';

type ToolCall = Extract<Entry, { type: 'tool' }>;

export interface RecapFacts {
  session: Session;
  since: string;
  /** The conversation's entries from `since` on. */
  entries: Entry[];
  source: Conversation['source'];
  /** The files that have changed in the agent's worktree. Tool calls do not show what a shell command has changed. */
  changedFiles: string[];
}

const MAX_NAMES = 3;
const MAX_NAMED_COMMANDS = 2;
const MAX_PATH_LENGTH = 24;
const MAX_ITEM_LENGTH = 40;
const MAX_NEED_LENGTH = 80;

function cut(text: string, length: number): string {
  const characters = [...clipped(text)];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

function listText(items: string[], limit: number): string {
  const more = items.length - limit;
  return items.slice(0, limit).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Names files by their place in the agent's folder, or by their names alone if that is too long. */
function filesText(paths: string[], { cwd, worktree }: Session): string {
  const names = [...new Set(paths.map((path) => resolve(cwd, path)))].map((path) => {
    const inside = relative(worktree?.path ?? cwd, path);
    return cut(inside.length > MAX_PATH_LENGTH || inside.startsWith('../') ? basename(path) : inside, MAX_ITEM_LENGTH);
  });
  return listText(names, MAX_NAMES);
}

function needText(session: Session, askedAbout: ToolCall | undefined): string | undefined {
  const { state, summary, prompt, inbox, resetsAt, readyForReview } = session;
  const reason = cut(summary ?? prompt?.text ?? '', MAX_NEED_LENGTH);
  // The summary of an edit has the file's name only after its whole path, where it would be cut off.
  const files = askedAbout && prompt?.format === 'diff' ? filesText(filesChangedBy(askedAbout), session) : '';
  if (state === 'needs-input') return `Needs you: ${files ? `approve changing ${files}` : reason}`;
  if (state === 'failed') return reason ? `Failed: ${reason}` : 'Failed';
  if (resetsAt) return 'Waits for a usage limit';
  if (inbox.held && !isRoutineHold(inbox.held)) return 'A message is held';
  return readyForReview ? 'Needs review' : undefined;
}

/** Returns the calls that an open dialog holds up. Those have not happened. */
function waitingCalls(calls: ToolCall[], { entries, source, session: { prompt } }: RecapFacts): ToolCall[] {
  if (prompt?.kind !== 'permission' || prompt.ask) return [];
  // Hooks report no output at all. Then only the last call is known to be waiting.
  return calls.filter((call) => (source === 'transcript' ? call.output === null : call === entries.at(-1)));
}

/** The latest command comes first. A command that was repeated is named once, with the result of its last run. */
function commandsText(calls: ToolCall[]): string | undefined {
  const texts = new Map<string, string>();
  for (const call of calls.toReversed()) {
    const command = commandRunBy(call);
    if (!command || texts.has(command)) continue;
    texts.set(command, `\`${cut(command, MAX_ITEM_LENGTH)}\`${call.failed ? ' (failed)' : ''}`);
  }
  return texts.size > 0 ? `Ran ${listText([...texts.values()], MAX_NAMED_COMMANDS)}` : undefined;
}

/** Other tools are named only if the agent has neither changed a file nor run a command. */
function actionTexts(calls: ToolCall[], { session, changedFiles }: RecapFacts): (string | undefined)[] {
  const edited = calls.flatMap((call) => (call.failed ? [] : filesChangedBy(call)));
  const files = filesText([...edited, ...changedFiles], session);
  const commands = commandsText(calls);
  if (files || commands || calls.length === 0) return [files && `Changed ${files}`, commands];
  return [`Used ${clipped(listText([...new Set(calls.map(({ name }) => name))], MAX_NAMES))}`];
}

function lastWordsText({ entries, session: { state, summary } }: RecapFacts, hasNewState: boolean): string | undefined {
  const last = entries.findLast(({ type }) => type === 'reply' || type === 'notice');
  if (last?.type === 'reply') return `Said “${oneLine(last.text)}”`;
  if (last?.type === 'notice') return state === 'failed' ? undefined : oneLine(last.text);
  // An agent with no hooks and no transcript has only its summary.
  return (state === 'completed' && hasNewState && summary) || undefined;
}

function sendersText(entries: Entry[]): string | undefined {
  const senders = entries.flatMap((entry) =>
    entry.type === 'prompt' && entry.sender && entry.sender.kind !== 'owner' ? actorName(entry.sender) : [],
  );
  if (senders.length === 0) return undefined;
  return `Got ${pluralize(senders.length, 'message')} from ${clipped(listText([...new Set(senders)], MAX_NAMES))}`;
}

/**
 * Returns a line such as "Needs review · Changed a.ts, b.ts · Ran `npm test` · Said “All tests pass.” · 2 files +10 -1",
 * or null if nothing has happened.
 */
export function formatRecap(facts: RecapFacts): string | null {
  const { session, since, entries } = facts;
  const hasNewState = session.changedAt >= since;
  const calls = entries.filter((entry) => entry.type === 'tool');
  const waiting = waitingCalls(calls, facts);
  const done = calls.filter((call) => !waiting.includes(call));
  const news = [...actionTexts(done, facts), lastWordsText(facts, hasNewState), sendersText(entries)];
  const need = needText(session, waiting.length === 1 ? waiting[0] : undefined);
  if (!news.some(Boolean) && !(need && hasNewState)) return null;
  return [need, ...news, workText({ ...session, readyForReview: false })].filter(Boolean).join(' · ');
}
