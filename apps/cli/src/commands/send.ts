import { setTimeout as delay } from 'node:timers/promises';
import type { Message } from '@roam/protocol/agents';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { describeEnd, isRoutineHold } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { readTextArgument } from '../arguments/text.ts';
import { addJsonCommand, escapeControls, type JsonFlag, printResult, warn } from '../output/print.ts';
import { chooseServer, connect } from '../server/connect.ts';
import { agentToken, enclosingSession } from '../server/identity.ts';
import { textForFiles, uploadFiles } from '../server/upload-files.ts';
import { type Watch, watchSession } from '../server/watch-session.ts';
import { type FileFlag, fileOption, readFileFlag } from './shared/file-flag.ts';
import { notePrintedDialogs } from './shared/printed-dialogs.ts';

const RETRY_MS = 250;

interface Flags extends JsonFlag, FileFlag {
  wait?: boolean;
  now?: boolean;
  command?: boolean;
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
      if (errorCode(error) !== 'unreachable' && errorCode(error) !== 'stopping') throw error;
      if (!waitsForServer) return;
    }
    await delay(RETRY_MS);
  }
}

const receiptOf = ({ status, reply }: Message) =>
  status === 'refused' && reply ? `${RECEIPTS[status]} ${reply}` : RECEIPTS[status];

async function waitForDelivery(sent: Message, flags: Flags): Promise<void> {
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
  return watchSession(chooseServer(), sessionId, (session) => {
    const { name, prompt, summary } = session ?? {};
    if (!prompt || prompt.id === warnedDialogId) return;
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

async function waitForReply(sent: Message, flags: Flags): Promise<void> {
  let message = sent;
  let lastHold: string | undefined;
  let dialogs: Watch | undefined;
  try {
    for await (message of watchMessage(sent, true)) {
      const { held, done } = message;
      await refuseIfEnded(message);
      const needsPerson = held && !isRoutineHold(held);
      if (needsPerson && held.text !== lastHold) warn(`The message ${message.id} is held.`, held.text);
      lastHold = held?.text;
      if (done) break;
      if (message.status === 'accepted') dialogs ??= warnOfDialogs(sent);
    }
  } finally {
    dialogs?.close();
  }
  const { status, outcome, reply } = message;
  if (flags.json) printResult(flags, message);
  else if (reply && status !== 'refused') process.stdout.write(`${reply.replace(/[^\n\t]+/g, escapeControls)}\n`);

  if (outcome === 'interrupted' && !reply && !flags.json) warn("The agent's turn was interrupted before it replied.");
  if (outcome !== 'failed' && status !== 'unconfirmed' && status !== 'cancelled') return;
  if (status === 'refused') warn(receiptOf(message), "One of the agent's own hooks has blocked it.");
  else if (outcome) warn("The agent's turn ended with an error.", '`roam explain` shows the error.');
  else warn('The agent did not start a turn for this message.', RECEIPTS[status]);
  process.exitCode = 1;
}

export function sendCommand(program: Command): void {
  addJsonCommand(program, 'send <id> [text...]', 'queue a message, to be typed when the agent can take it')
    .option('--stdin', 'read the text from standard input')
    .addOption(fileOption())
    .option('--wait', "wait for the agent's turn to end, and print the reply")
    .option('--now', 'interrupt the current turn first')
    .option('--command', "the text is one of the agent's own commands, such as /compact")
    .action(async (id: string, words: string[], flags: Flags, command: Command) => {
      const localFiles = await readFileFlag(flags);
      const text =
        (await readTextArgument(words, command)) ??
        textForFiles(localFiles) ??
        command.error('error: give some text, --stdin or --file');
      const { api, home } = connect();
      const isAgentWaiting = flags.wait && agentToken(home);
      // With files, look the session up first, so that a wrong id does not cost a long upload.
      const target = isAgentWaiting || flags.file ? await api('GET /sessions/:id', { params: { id } }) : undefined;
      if (isAgentWaiting && target?.id === enclosingSession(home)) {
        throw new RoamError('refused', 'An agent cannot wait for its own next turn.', 'Leave out --wait.');
      }
      const body = { text, files: await uploadFiles(api, localFiles), now: flags.now, command: flags.command };
      const sent = await api('POST /sessions/:id/messages', { params: { id: target?.id ?? id }, body });
      await (flags.wait ? waitForReply : waitForDelivery)(sent, flags);
    });
}
