// Says in one line what an agent needs, and what it has done since the user left. A terminal cuts the line to its width,
// so the parts are short, and the most important comes first.

import { basename, relative, resolve } from 'node:path';
import { commandRunBy, filesChangedBy } from '@roam/agents/adapter-api/tool-effects';
import { clipped, oneLine } from '@roam/agents/state/summary';
import type { Entry } from '@roam/protocol/conversation';
import type { Session } from '@roam/protocol/schemas';
import { actorName, isRoutineHold } from '@roam/protocol/session-text';
import { pluralize, workText } from '@roam/protocol/work-text';

type ToolCall = Extract<Entry, { type: 'tool' }>;

export interface RecapFacts {
  session: Session;
  since: string;
  /** The conversation's entries from `since` on. */
  entries: Entry[];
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

function needText({ state, summary, prompt, inbox: { held }, resetsAt, readyForReview }: Session): string | undefined {
  const reason = cut(summary ?? prompt?.text ?? '', MAX_NEED_LENGTH);
  if (state === 'needs-input') return `Needs you: ${reason}`;
  if (state === 'failed') return reason ? `Failed: ${reason}` : 'Failed';
  if (resetsAt) return 'Waits for a usage limit';
  if (held && !isRoutineHold(held)) return 'A message is held';
  return readyForReview ? 'Needs review' : undefined;
}

/** Leaves out the calls that an open dialog is asking about, since those have not happened. */
function callsThatHappened({ entries, session }: RecapFacts): ToolCall[] {
  const calls = entries.filter((entry) => entry.type === 'tool');
  if (session.prompt?.kind !== 'permission' || session.prompt.ask) return calls;
  // Hooks report no output at all. Then only the last call is known to be waiting.
  const hasOutputs = calls.some(({ output }) => output !== null);
  return calls.filter((call) => (hasOutputs ? call.output !== null : call !== entries.at(-1)));
}

function filesText(calls: ToolCall[], { session: { cwd, worktree }, changedFiles }: RecapFacts): string | undefined {
  const edited = calls.flatMap((call) => (call.failed ? [] : filesChangedBy(call))).map((path) => resolve(cwd, path));
  const names = [...new Set([...edited, ...changedFiles])].map((path) => {
    const inside = relative(worktree?.path ?? cwd, path);
    return cut(inside.length > MAX_PATH_LENGTH || inside.startsWith('../') ? basename(path) : inside, MAX_ITEM_LENGTH);
  });
  return names.length > 0 ? `Changed ${listText(names, MAX_NAMES)}` : undefined;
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
  const calls = callsThatHappened(facts);
  const effects = [filesText(calls, facts), commandsText(calls)].filter(Boolean);
  const tools = calls.length > 0 && `Used ${clipped(listText([...new Set(calls.map(({ name }) => name))], MAX_NAMES))}`;
  const news = [...(effects.length > 0 ? effects : [tools]), lastWordsText(facts, hasNewState), sendersText(entries)];
  const need = needText(session);
  if (!news.some(Boolean) && !(need && hasNewState)) return null;
  return [need, ...news, workText({ ...session, readyForReview: false })].filter(Boolean).join(' · ');
}
