// Follows a message that was sent, until it is delivered or until the agent has replied.

import { setTimeout as delay } from 'node:timers/promises';
import type { Message } from '@roam/protocol/agents';
import { errorCode, isOutage, RoamError } from '@roam/protocol/errors';
import { describeEnd, isRoutineHold } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { type TimeoutFlag, timeoutOption } from '../../arguments/timeout.ts';
import { reportFailure } from '../../output/failure.ts';
import { escapeControls, type JsonFlag, printResult, warn } from '../../output/print.ts';
import { chooseServer } from '../../server/connect.ts';
import { Deadline } from '../../server/deadline.ts';
import { type Watch, watchSessions } from '../../server/watch-sessions.ts';
import { notePrintedDialogs } from './printed-dialogs.ts';

const RETRY_MS = 250;

export interface WaitFlags extends JsonFlag, TimeoutFlag {
  wait?: boolean;
}

export const addWaitFlags = (command: Command) =>
  command
    .option('--wait', "wait for the agent's turn to end, and print the reply")
    .addOption(timeoutOption('with --wait: fail after this long, such as 5m, and leave the agent working'));

export function deadlineFor({ wait, timeout }: WaitFlags, command: Command): Deadline {
  if (timeout !== undefined && !wait) command.error('error: --timeout works only with --wait');
  return new Deadline(timeout);
}

const RECEIPTS: Record<Message['status'], string> = {
  queued: 'Queued.',
  typed: 'Typed.',
  accepted: 'Accepted: a turn began.',
  refused: 'The agent refused the message.',
  unconfirmed: 'The message was typed, but roam saw no turn begin. `roam screen` shows what happened.',
  cancelled: 'The message was cancelled.',
};

/**
 * Yields a message each time its status changes. A queued message survives a server restart, so with `waitsForServer`
 * this keeps retrying while the server is down.
 */
async function* watchMessage(sent: Message, waitsForServer: boolean): AsyncGenerator<Message> {
  // Use a client that does not start the server, since that would undo `roam down`.
  const { api } = chooseServer();
  yield sent;
  while (true) {
    try {
      return yield* await api('GET /messages/:id/receipts', { params: { id: sent.id } });
    } catch (error) {
      if (!isOutage(error) && errorCode(error) !== 'stopping') throw error;
      if (!waitsForServer) return;
    }
    await delay(RETRY_MS);
  }
}

const receiptOf = ({ status, reply }: Message) =>
  status === 'refused' && reply ? `${RECEIPTS[status]} ${reply}` : RECEIPTS[status];

export async function waitForDelivery(sent: Message, flags: JsonFlag): Promise<void> {
  let message = sent;
  for await (message of watchMessage(sent, false)) {
    if (message.held || message.done || message.status === 'accepted') break;
  }
  const { id, held } = message;
  printResult(flags, message, held ? `Queued as ${id}. ${held.text}` : receiptOf(message));
}

/**
 * A message's status does not change while the agent waits at a dialog, so watch the session and tell the user about
 * dialogs.
 */
function warnOfDialogs({ sessionId }: Message): Watch {
  let warnedDialogId: string | undefined;
  return watchSessions(chooseServer(), (id, session) => {
    const { name, prompt, summary } = session ?? {};
    if (id !== sessionId || !prompt || prompt.id === warnedDialogId) return;
    warnedDialogId = prompt.id;
    notePrintedDialogs([{ id: sessionId, prompt }], process.stderr);
    warn(`"${name}" needs input: ${summary}`, '`roam show` prints the dialog, and `roam answer` answers it.');
  });
}

/** A queued message waits for ever for an agent that has ended, so there is no reply to wait for. */
async function refuseIfEnded({ id, sessionId, held }: Message): Promise<void> {
  if (held?.reason !== 'not-running') return;
  const session = await chooseServer().api('GET /sessions/:id', { params: { id: sessionId } });
  if (session.inbox.held?.reason !== 'not-running') return;
  const subject =
    session.process === 'exited'
      ? `"${session.name}" ${describeEnd(session)}`
      : `The agent in "${session.name}" has ended`;
  throw new RoamError(
    'session-ended',
    `${subject}, so it did not get the message.`,
    `\`roam screen\` shows why. The message stays queued for its next start, unless you run \`roam mail cancel ${id}\`.`,
  );
}

function timedOutError({ id, sessionId, status, held }: Message): RoamError {
  if (status === 'queued')
    return new RoamError(
      'timed-out',
      `The time ran out while the message was still queued. ${held?.text ?? ''}`.trim(),
      `It will still be delivered, unless you run \`roam mail cancel ${id}\`.`,
    );
  return new RoamError(
    'timed-out',
    "The time ran out before the agent's turn ended.",
    `The turn goes on. \`roam wait ${sessionId} --for completed\` waits for it, and \`roam interrupt ${sessionId}\` ends it.`,
  );
}

function turnError(message: Message): RoamError | undefined {
  const { status, outcome } = message;
  if (status === 'refused')
    return new RoamError('turn-failed', receiptOf(message), "One of the agent's own hooks has blocked it.");
  if (outcome === 'failed')
    return new RoamError('turn-failed', "The agent's turn ended with an error.", '`roam explain` shows the error.');
  if (status === 'unconfirmed' || status === 'cancelled')
    return new RoamError('unconfirmed', 'The agent did not start a turn for this message.', RECEIPTS[status]);
  return undefined;
}

export async function waitForReply(sent: Message, flags: JsonFlag, deadline: Deadline): Promise<void> {
  let message = sent;
  let lastHold: string | undefined;
  let dialogs: Watch | undefined;
  const follow = async () => {
    for await (message of watchMessage(sent, true)) {
      const { held, done } = message;
      await refuseIfEnded(message);
      const needsPerson = held && !isRoutineHold(held);
      if (needsPerson && held.text !== lastHold) warn(`The message ${message.id} is held.`, held.text);
      lastHold = held?.text;
      if (done) break;
      if (message.status === 'accepted') dialogs ??= warnOfDialogs(sent);
    }
  };
  await deadline.race(follow(), () => timedOutError(message)).finally(() => dialogs?.close());

  const { status, outcome, reply } = message;
  if (flags.json) printResult(flags, message);
  else if (reply && status !== 'refused') process.stdout.write(`${reply.replace(/[^\n\t]+/g, escapeControls)}\n`);

  if (outcome === 'interrupted' && !reply && !flags.json) warn("The agent's turn was interrupted before it replied.");
  const error = turnError(message);
  if (error) reportFailure(error);
}
