import { setTimeout as delay } from 'node:timers/promises';
import type { Message } from '@roam/protocol/agents';
import { codeOf, RoamError } from '@roam/protocol/errors';
import { isRoutineHold } from '@roam/protocol/session-view';
import type { Command } from 'commander';
import { textFrom } from '../arguments/text.ts';
import { type JsonFlag, jsonCommand, plain, report, warn } from '../output/print.ts';
import { chooseServer, connect } from '../server/connect.ts';
import { agentToken, enclosingSession } from '../server/identity.ts';
import { type Watch, watchSession } from '../server/watch-session.ts';
import { noteShown } from '../storage/shown-dialogs.ts';

const RETRY_MS = 250;

interface Flags extends JsonFlag {
  wait?: boolean;
  now?: boolean;
  command?: boolean;
}

const RECEIPTS: Record<Message['status'], string> = {
  queued: 'Queued.',
  typed: 'Typed.',
  accepted: 'Accepted: a turn began.',
  unconfirmed: 'It was typed, but no turn was seen to begin. `roam screen` shows what became of it.',
  cancelled: 'It was cancelled.',
};

/** A message as it changes. A stored message outlives the server, so `isPatient` waits for that to come back. */
async function* receiptsOf(sent: Message, isPatient: boolean): AsyncGenerator<Message> {
  // Starting the server again would undo `roam down`.
  const { api } = chooseServer();
  for (yield sent; ; await delay(RETRY_MS)) {
    try {
      return yield* await api('GET /messages/:id/receipts', { params: { id: sent.id } });
    } catch (error) {
      if (codeOf(error) !== 'unreachable' && codeOf(error) !== 'stopping') throw error;
      if (!isPatient) return;
    }
  }
}

async function untilDelivered(sent: Message, flags: Flags): Promise<void> {
  let message = sent;
  for await (message of receiptsOf(sent, false)) {
    if (message.held || message.done || message.status === 'accepted') break;
  }
  const { id, status, held } = message;
  report(flags, message, held ? `Queued as ${id}. ${held.text}` : RECEIPTS[status]);
}

/** A receipt says nothing while its turn stands at a dialog. */
function tellOfDialogs({ sessionId }: Message): Watch {
  let told: string | undefined;
  return watchSession(chooseServer(), sessionId, (session) => {
    const { name, prompt, summary } = session ?? {};
    if (!prompt || prompt.id === told) return;
    told = prompt.id;
    noteShown([{ id: sessionId, prompt }]);
    warn(`"${name}" needs input: ${summary}`, '`roam show` prints the dialog, and `roam answer` answers it.');
  });
}

async function untilAnswered(sent: Message, flags: Flags): Promise<void> {
  let message = sent;
  let lastHold: string | undefined;
  let dialogs: Watch | undefined;
  try {
    for await (message of receiptsOf(sent, true)) {
      const { held, done } = message;
      const needsPerson = held && !isRoutineHold(held);
      if (needsPerson && held.text !== lastHold) warn(`The message ${message.id} is held.`, held.text);
      lastHold = held?.text;
      if (done) break;
      if (message.status === 'accepted') dialogs ??= tellOfDialogs(sent);
    }
  } finally {
    dialogs?.close();
  }
  const { status, outcome, reply } = message;
  if (flags.json) report(flags, message);
  else if (reply) process.stdout.write(`${reply.replace(/[^\n\t]+/g, plain)}\n`);

  if (outcome === 'interrupted' && !reply && !flags.json) warn('Its turn ended with no result.');
  if (outcome !== 'failed' && status !== 'unconfirmed' && status !== 'cancelled') return;
  if (outcome) warn('Its turn ended with an error.', '`roam explain` shows it.');
  else warn('The message began no turn.', RECEIPTS[status]);
  process.exitCode = 1;
}

export function sendCommand(program: Command): void {
  jsonCommand(program, 'send <id> [text...]', 'queue a message, to be typed when the agent can take it')
    .option('--stdin', 'read the text from standard input')
    .option('--wait', 'return when the turn that it began ends, and print the reply')
    .option('--now', 'interrupt the present turn first')
    .option('--command', "it is one of the agent's own commands, such as /compact")
    .action(async (id: string, words: string[], flags: Flags, command: Command) => {
      const text = (await textFrom(words, command)) ?? command.error('error: give some text, or --stdin');
      const body = { text, now: flags.now, command: flags.command };
      const { api, home } = connect();
      const isAgentWaiting = flags.wait && agentToken(home);
      if (isAgentWaiting && (await api('GET /sessions/:id', { params: { id } })).id === enclosingSession(home)) {
        throw new RoamError('refused', 'An agent cannot wait for its own next turn.', 'Leave out --wait.');
      }
      const sent = await api('POST /sessions/:id/messages', { params: { id }, body });
      await (flags.wait ? untilAnswered : untilDelivered)(sent, flags);
    });
}
