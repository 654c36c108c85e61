// What the text in a reply box means.

import type { Choice, Message, Offer } from '@roam/protocol/agents';
import { includesRole, type Role } from '@roam/protocol/roles';
import type { Dialog, Session } from '@roam/protocol/schemas';
import { isRoutineHold } from '@roam/protocol/session-view';
import { asCommand } from './dispatch-input.ts';
import { isRemoved } from './row-text.ts';

export type Reply =
  | { type: 'empty' }
  | { type: 'stale' }
  | { type: 'shell'; line: string }
  | { type: 'answer'; dialog: Dialog; choice: Choice }
  | { type: 'message'; text: string; command: boolean }
  | { type: 'proposal'; text: string };

/**
 * `begunAt` is the dialog that was open when the text was begun. So a "yes" that was meant for the agent's last words
 * neither approves a dialog that has opened since, nor waits behind it to answer whatever the agent says next.
 */
export function parseReply(
  typed: string,
  { agent, prompt }: Pick<Session, 'agent' | 'prompt'>,
  begunAt: Dialog | null,
  offers: Offer[] = [],
): Reply {
  const text = typed.trim();
  if (text === '' || text === '!') return { type: 'empty' };
  if (typed.startsWith('!')) return { type: 'shell', line: text.slice(1).trim() };
  const choice = begunAt && !text.startsWith('/') ? choiceFor(text, begunAt) : undefined;
  if (begunAt && choice) return { type: 'answer', dialog: begunAt, choice };
  if (prompt && /^(y|yes|no?|[1-9])$/i.test(text) && begunAt?.id !== prompt.id) return { type: 'stale' };
  return { type: 'message', ...asCommand(text, offers, agent) };
}

/** A guest runs no lines and sends no commands, and only one who drives sends anything but a proposal. */
export function asGuest(reply: Reply, typed: string, role: Role): Reply {
  const isAnswer = reply.type === 'answer' || reply.type === 'stale';
  if (reply.type === 'empty' || (isAnswer && includesRole(role, 'approve'))) return reply;
  const text = typed.trim();
  return role === 'drive' ? { type: 'message', text, command: false } : { type: 'proposal', text };
}

function choiceFor(text: string, { kind, options }: Dialog): Choice | undefined {
  if (/^[1-9]\d?$/.test(text) && Number(text) <= options.length) return { option: Number(text) };
  if (kind === 'question') return { text };
  if (/^y(es)?$/i.test(text)) return 'approve';
  if (/^no?$/i.test(text)) return 'deny';
  return kind === 'setup' && options.length === 0 ? { text } : undefined;
}

/** An answer in a few words, for a list. */
export function answerLabel({ options }: Dialog, choice: Choice): string {
  if (typeof choice === 'string') return choice === 'approve' ? 'Approve' : 'Deny';
  return 'option' in choice ? `Answer: ${options[choice.option - 1]}` : `Answer: ${choice.text}`;
}

/** What can be typed to a dialog. */
export function answerHint({ kind, options }: Dialog): string {
  if (kind === 'question') return "An option's number, or an answer of your own";
  if (kind === 'setup') return options.length > 0 ? "An option's number" : 'y to go on, or the text that it asks for';
  return `y approves, n denies${options.length > 0 ? ", or an option's number" : ''}`;
}

/** Completes "Enter …". */
export function describeReply(reply: Reply, session: Session): string {
  const { agent, state, process, dormant, prompt } = session;
  if (reply.type === 'empty') return '';
  if (isRemoved(session)) return 'cannot send this: the session was removed';
  if (reply.type === 'stale') return 'does nothing: this was begun before the dialog was shown. Type it again';
  if (reply.type === 'shell') return 'runs this in its folder';
  if (reply.type === 'proposal') return 'proposes this to the owner';
  if (reply.type === 'answer') {
    const { choice, dialog } = reply;
    if (dialog.id !== prompt?.id) return 'does nothing: that dialog has closed';
    if (typeof choice === 'string') return choice === 'approve' ? 'approves' : 'denies';
    return 'option' in choice ? `picks “${dialog.options[choice.option - 1]}”` : 'answers in these words';
  }
  const what = reply.command ? 'this command' : 'this';
  if (!agent) return 'types this line into it';
  if (prompt?.ask) return `leaves the go-ahead open, and sends ${what}`;
  if (prompt) return `queues ${what} until the dialog is answered`;
  if (process === 'exited' && !dormant) return `resumes it with ${what}`;
  return state === 'working' ? `queues ${what} until its turn ends` : `sends ${what}`;
}

/** The agent's own suggestion, or else the plain next step. Never an approval. */
export function suggestionFor(session: Session, lastWords: string | undefined): string | undefined {
  const { agent, state, prompt, suggestion, pullRequests, changes, readyForReview } = session;
  if (prompt) {
    const recommended = prompt.options.findIndex((label) => /recommended/i.test(label));
    return prompt.kind === 'question' && prompt.options.length > 0 ? `${Math.max(recommended, 0) + 1}` : undefined;
  }
  if (!agent || state === 'working' || state === 'running' || state === 'waiting') return undefined;
  // Tab and Enter must not run a line that the agent chose.
  if (suggestion && !suggestion.trim().startsWith('!')) return suggestion;
  if (state === 'failed') return 'Try again';
  if (state === 'stopped' || session.summary?.startsWith('Interrupted')) return 'Continue';
  const failing = pullRequests.find(({ status, source }) => status === 'failing' && source === 'branch');
  if (failing?.conflicts) return `Resolve the conflicts of #${failing.number}`;
  if (failing)
    return `${failing.checks === 'failing' ? 'Fix the failing checks' : 'Address the review'} of #${failing.number}`;
  if (/\b(shall I|should I|want me to|like me to)\b[^.?!]*\?\s*$/i.test(lastWords ?? '')) return 'Yes, go ahead';
  return readyForReview && changes?.uncommitted ? 'Run the tests, and commit if they pass' : undefined;
}

const OUTCOMES = { completed: 'answered', failed: 'its turn failed', interrupted: 'interrupted' };

export function receiptText({ status, outcome, held }: Message): string {
  if (outcome) return OUTCOMES[outcome];
  if (!held) return status;
  return isRoutineHold(held) || held.reason === 'dialog' ? 'queued' : 'held';
}
