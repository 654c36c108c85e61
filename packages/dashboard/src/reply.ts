// Parses and describes the text in a reply box, which is a message, an answer to a dialog, or a shell command.

import type { Choice, Message, Offer } from '@roam/protocol/agents';
import { choiceText, parseOptionNumbers, pickedOptions } from '@roam/protocol/dialog-text';
import { includesRole, type Role } from '@roam/protocol/roles';
import type { Dialog, Session } from '@roam/protocol/schemas';
import { isRoutineHold } from '@roam/protocol/session-text';
import { obstacleOf, whenAvailable } from './availability.ts';
import { parseSlashCommand } from './dispatch-input.ts';
import { isRemoved } from './row-text.ts';

export type Reply =
  | { type: 'empty' }
  | { type: 'stale' }
  | { type: 'shell'; line: string }
  | { type: 'answer'; dialog: Dialog; choice: Choice }
  | { type: 'message'; text: string; command: boolean }
  | { type: 'proposal'; text: string };

/**
 * Decides what the text in a reply box means. `dialogAtStart` is the dialog that was open when the user began typing. A
 * short answer such as "yes" is `stale` if a dialog has opened since then. It was meant for the agent's last message,
 * so it must not approve the new dialog, and must not be queued as an answer to whatever the agent says next.
 */
export function parseReply(
  typed: string,
  { agent, prompt }: Pick<Session, 'agent' | 'prompt'>,
  dialogAtStart: Dialog | null,
  offers: Offer[] = [],
): Reply {
  const text = typed.trim();
  if (text === '' || text === '!') return { type: 'empty' };
  if (typed.startsWith('!')) return { type: 'shell', line: text.slice(1).trim() };
  const mayAnswer = dialogAtStart && !dialogAtStart.takesMessage && !text.startsWith('/');
  const choice = mayAnswer ? parseChoice(text, dialogAtStart) : undefined;
  if (dialogAtStart && choice) return { type: 'answer', dialog: dialogAtStart, choice };
  if (prompt && /^(y|yes|no?|[1-9])$/i.test(text) && dialogAtStart?.id !== prompt.id) return { type: 'stale' };
  return { type: 'message', ...parseSlashCommand(text, offers, agent) };
}

/**
 * Limits a reply to what a guest may do. Guests cannot run shell lines or slash commands. A guest needs the `approve`
 * role to answer a dialog and the `drive` role to send a message. Anything else becomes a proposal.
 */
export function asGuest(reply: Reply, typed: string, role: Role): Reply {
  const isAnswer = reply.type === 'answer' || reply.type === 'stale';
  if (reply.type === 'empty' || (isAnswer && includesRole(role, 'approve'))) return reply;
  const text = typed.trim();
  return role === 'drive' ? { type: 'message', text, command: false } : { type: 'proposal', text };
}

function parseChoice(text: string, { kind, options, ticked, textOption }: Dialog): Choice | undefined {
  const numbers = parseOptionNumbers(text) ?? [];
  const [option, ...others] = numbers.every((number) => number <= options.length) ? numbers : [];
  if (option && ticked) return { options: numbers };
  if (ticked && /^none$/i.test(text)) return { options: [] };
  if (option && others.length === 0) return { option };
  if (kind === 'question') return { text };
  if (/^y(es)?$/i.test(text)) return 'approve';
  if (/^no?$/i.test(text)) return 'deny';
  return textOption !== undefined || (kind === 'setup' && options.length === 0) ? { text } : undefined;
}

/** The numbers of a checklist's options, if the reply is such a list. */
export function typedTicks(reply: Reply): number[] | undefined {
  const choice = reply.type === 'answer' ? reply.choice : undefined;
  return typeof choice === 'object' && 'options' in choice ? choice.options : undefined;
}

/** In a checklist, a "yes" or an answer in words goes together with the options that are ticked. */
export function withTicks(reply: Reply, options: number[] | undefined): Reply {
  if (reply.type !== 'answer' || !reply.dialog.ticked || !options) return reply;
  const { choice } = reply;
  if (choice === 'approve') return { ...reply, choice: { options } };
  return typeof choice === 'object' && 'text' in choice ? { ...reply, choice: { options, text: choice.text } } : reply;
}

/** Describes an answer in a few words, for the list of unsent requests. */
export function answerLabel(dialog: Dialog, choice: Choice): string {
  if (typeof choice === 'string') return choice === 'approve' ? 'Approve' : 'Deny';
  return `${'key' in choice ? 'Press' : 'Answer'}: ${choiceText(dialog, choice)}`;
}

/** Returns a hint that says what the user can type to answer a dialog. */
export function answerHint({ kind, options, ticked, textOption, needsKeys, takesMessage }: Dialog): string {
  if (takesMessage) return 'A message';
  if (needsKeys && kind !== 'permission' && options.length === 0) return 'Text to type into the dialog';
  if (ticked) return "The options' numbers, such as 1,3, or none";
  if (kind === 'question' && options.length === 0) return 'Your answer';
  if (kind === 'question') return "An option's number, or an answer of your own";
  if (textOption) return "y, n, an option's number, or what to change";
  if (kind === 'setup') return options.length > 0 ? "An option's number" : 'y to continue, or the requested text';
  return `y approves, n denies${options.length > 0 ? ", or an option's number" : ''}`;
}

/** The screen alone may not show why a session needs input, such as when a message did not get through. */
export const screenReason = ({ prompt, summary }: Session) =>
  (prompt?.needsKeys && prompt.kind === 'setup' && summary) || undefined;

/** Says what sending the reply would do, as the rest of a sentence that starts with "Enter". */
export function describeReply(reply: Reply, session: Session, isGuest = false): string {
  const { agent, state, process, dormant, prompt } = session;
  if (reply.type === 'empty') return '';
  if (isRemoved(session)) return 'cannot send this: the session was removed';
  const obstacle = obstacleOf(session);
  if (obstacle)
    return reply.type === 'message' ? `queues this, to arrive ${whenAvailable(session)}` : `does nothing. ${obstacle}`;
  if (reply.type === 'stale') return 'does nothing: you began typing before the dialog opened. Type it again';
  if (reply.type === 'shell') return 'runs this in its folder';
  if (reply.type === 'proposal') return 'proposes this to the owner';
  if (reply.type === 'answer') {
    const { choice, dialog } = reply;
    if (dialog.id !== prompt?.id) return 'does nothing: that dialog has closed';
    if (typeof choice === 'string') return choice === 'approve' ? 'approves' : 'denies';
    if (dialog.needsKeys && 'text' in choice) return 'types this into the dialog, and submits it';
    const options = pickedOptions(choice);
    const picks = options.length > 0 && `picks “${choiceText(dialog, { options })}”`;
    if ('text' in choice) return picks ? `${picks}, with this text` : 'answers with this text';
    return picks || 'picks none';
  }
  const what = reply.command ? 'this command' : 'this';
  if (!agent) return 'types this line into it';
  if (prompt?.ask) return `sends ${what} without answering the question`;
  if (prompt && !prompt.takesMessage) return `queues ${what} until the dialog is answered`;
  if (process === 'exited' && !dormant)
    return isGuest ? `queues ${what} until the owner starts the agent again` : `resumes it with ${what}`;
  return state === 'working' ? `queues ${what} until its turn ends` : `sends ${what}`;
}

/**
 * Suggests a reply: the agent's own suggestion if it made one, or else the obvious next step. It never suggests
 * approving a permission request.
 */
export function suggestionFor(session: Session, lastReply: string | undefined): string | undefined {
  const { agent, state, prompt, suggestion, pullRequests, changes, readyForReview } = session;
  if (obstacleOf(session)) return undefined;
  if (prompt) {
    const recommended = prompt.options.findIndex((label) => /recommended/i.test(label));
    const takesOneOption = prompt.kind === 'question' && prompt.options.length > 0 && !prompt.ticked;
    return takesOneOption ? `${Math.max(recommended, 0) + 1}` : undefined;
  }
  if (!agent || state === 'working' || state === 'running' || state === 'waiting') return undefined;
  // Skip a suggestion that starts with "!". Otherwise Tab and Enter would run a shell command that the agent chose.
  if (suggestion && !suggestion.trim().startsWith('!')) return suggestion;
  if (state === 'failed') return 'Try again';
  if (state === 'stopped' || session.summary?.startsWith('Interrupted')) return 'Continue';
  const failing = pullRequests.find(({ status, source }) => status === 'failing' && source === 'branch');
  if (failing?.conflicts) return `Resolve the conflicts of #${failing.number}`;
  if (failing)
    return `${failing.checks === 'failing' ? 'Fix the failing checks' : 'Address the review'} of #${failing.number}`;
  if (/\b(shall I|should I|want me to|like me to)\b[^.?!]*\?\s*$/i.test(lastReply ?? '')) return 'Yes, go ahead';
  return readyForReview && changes?.uncommitted ? 'Run the tests, and commit if they pass' : undefined;
}

const OUTCOMES = { completed: 'answered', failed: 'its turn failed', interrupted: 'interrupted' };

/** Why the agent refused a message, if it did and said why. */
export const refusalText = ({ status, reply }: Message) => (status === 'refused' && reply) || undefined;

export function receiptText({ status, outcome, held }: Message): string {
  if (outcome && status !== 'refused') return OUTCOMES[outcome];
  if (!held) return status;
  return isRoutineHold(held) || held.reason === 'dialog' ? 'queued' : 'held';
}
