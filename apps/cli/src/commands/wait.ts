import { setTimeout as delay } from 'node:timers/promises';
import { noAnswerError } from '@roam/client/probe';
import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import { didYouMean } from '@roam/protocol/near-match';
import type { Session, State } from '@roam/protocol/schemas';
import { describeEnd, isRoutineHold, REFUSED_PREFIX } from '@roam/protocol/session-text';
import { STATES } from '@roam/protocol/states';
import { type Command, InvalidArgumentError } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect, type Server } from '../server/connect.ts';
import { notAnsweringError } from '../server/local.ts';
import { type Watch, watchSession } from '../server/watch-session.ts';
import { notePrintedDialogs } from './shared/printed-dialogs.ts';

/** The longest that a timer can wait. */
const MAX_TIMEOUT_MS = 24 * 24 * 3_600_000;

/** Even with a shorter timeout, the server gets this long to start and to answer. */
const MIN_ANSWER_MS = 5000;

function parseStates(text: string, before: State[] = []): State[] {
  const states = text.split(',').map((word) => {
    const state = STATES.find((name) => name === word.trim());
    if (state) return state;
    throw new InvalidArgumentError(`${didYouMean(word.trim(), STATES)}The states are ${STATES.join(', ')}.`);
  });
  return [...before, ...states];
}

function parseTimeout(text: string): number {
  const timeout = parseDuration(text);
  if (timeout !== undefined && timeout <= MAX_TIMEOUT_MS) return timeout;
  throw new InvalidArgumentError(`It ${DURATION_RULE}, up to 24 days.`);
}

/**
 * While a message is about to be delivered, `idle`, `completed` or `failed` describes the previous turn. A `roam wait`
 * after `roam send` must wait for the next turn instead.
 */
function isAwaitingNextTurn({ state, inbox: { waiting, held } }: Session): boolean {
  const hasPendingMessage = waiting > 0 && (!held || isRoutineHold(held) || held.reason === 'no-input-box');
  return hasPendingMessage && (state === 'idle' || state === 'completed' || state === 'failed');
}

/**
 * After a failed turn or a refused prompt, an agent does nothing more by itself, unless a message, a schedule or a process
 * is yet to wake it.
 */
function hasFailedForGood({ state, summary, inbox, schedule, processes }: Session): boolean {
  const hasFailed = state === 'failed' || (state === 'idle' && summary?.startsWith(REFUSED_PREFIX) === true);
  return hasFailed && inbox.waiting === 0 && !schedule?.nextRunAt && processes === 0;
}

/** A wait for one of these states is a wait for what someone else will do, so a failed turn does not end it. */
const STATES_CAUSED_BY_OTHERS: State[] = ['running', 'working', 'waiting', 'stopped'];

function waitForState(server: Server, first: Session, states: State[], deadline: number | undefined): Promise<Session> {
  let watch: Watch;
  let timer: NodeJS.Timeout | undefined;
  let latest = first;
  const wanted = states.join(' or ');

  return new Promise<Session>((resolve, reject) => {
    const check = (session: Session | undefined) => {
      if (!session) {
        return reject(new RoamError('unknown-session', `"${latest.name}" was removed.`, '`roam ls` lists the others.'));
      }
      latest = session;
      if (states.includes(session.state) && !isAwaitingNextTurn(session)) return resolve(session);
      if (session.process === 'exited' && !session.dormant) {
        const cause = `"${session.name}" ${describeEnd(session)}, so it will not be ${wanted}.`;
        reject(
          new RoamError('session-ended', cause, '`roam logs` shows its output, and `roam respawn` starts it again.'),
        );
      } else if (hasFailedForGood(session) && !states.some((state) => STATES_CAUSED_BY_OTHERS.includes(state))) {
        const cause = `The turn of "${session.name}" failed, so it will not be ${wanted}: ${session.summary}`;
        reject(new RoamError('turn-failed', cause, '`roam send` starts another turn.'));
      }
    };
    watch = watchSession(server, first.id, check, reject);
    const giveUp = () =>
      reject(
        new RoamError('timed-out', `"${latest.name}" is ${latest.state}, not ${wanted}.`, '`roam explain` says why.'),
      );
    if (deadline !== undefined) timer = setTimeout(giveUp, Math.max(deadline - performance.now(), 0));
    check(first);
  }).finally(() => {
    watch.close();
    clearTimeout(timer);
  });
}

/**
 * Rejects if the server has not answered by the deadline, so that a hung server cannot hold the command long past its
 * timeout.
 */
function withDeadline<Result>(
  { home, login }: Server,
  deadline: number | undefined,
  answer: Promise<Result>,
): Promise<Result> {
  if (deadline === undefined) return answer;
  const timeout = delay(Math.max(deadline - performance.now(), MIN_ANSWER_MS), undefined, { ref: false });
  return Promise.race([
    answer,
    timeout.then(async () => Promise.reject(login ? noAnswerError() : await notAnsweringError(home))),
  ]);
}

/**
 * The server counts a worktree's changes just after a turn ends, so ask for the session again with up-to-date counts.
 */
async function withFreshChanges(server: Server, reached: Session, deadline: number | undefined): Promise<Session> {
  const counting = server.api('GET /sessions/:id/work', { params: { id: reached.id } });
  const counted = await withDeadline(server, deadline, counting).catch(() => reached);
  return counted.state === reached.state ? counted : reached;
}

export function waitCommand(program: Command): void {
  addJsonCommand(program, 'wait <id>', 'wait until a session is in one of the given states')
    .requiredOption('--for <states>', 'the states to wait for, such as completed,failed,needs-input', parseStates)
    .option('--timeout <time>', 'fail after this long, such as 5m', parseTimeout)
    .action(async (id: string, flags: JsonFlag & { for: State[]; timeout?: number }) => {
      const server = connect();
      const deadline = flags.timeout === undefined ? undefined : performance.now() + flags.timeout;
      const first = await withDeadline(server, deadline, server.api('GET /sessions/:id', { params: { id } }));
      const reached = await waitForState(server, first, flags.for, deadline);
      const session = flags.json && reached.worktree ? await withFreshChanges(server, reached, deadline) : reached;
      notePrintedDialogs([session]);
      printResult(flags, session, session.summary ? `${session.state}: ${session.summary}` : session.state);
    });
}
