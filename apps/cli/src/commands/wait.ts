import { setTimeout as delay } from 'node:timers/promises';
import { noAnswer } from '@roam/client/probe';
import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import type { Session, State } from '@roam/protocol/schemas';
import { describeEnd, isRoutineHold } from '@roam/protocol/session-view';
import { STATES } from '@roam/protocol/states';
import { type Command, InvalidArgumentError } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect, type Server } from '../server/connect.ts';
import { notAnsweringError } from '../server/local.ts';
import { type Watch, watchSession } from '../server/watch-session.ts';
import { noteShown } from '../storage/shown-dialogs.ts';

/** The longest that a timer can wait. */
const MAX_TIMEOUT_MS = 24 * 24 * 3_600_000;

/** Even with a shorter timeout, the server gets this long to start and to answer. */
const LEAST_ANSWER_MS = 5000;

function parseStates(text: string, before: State[] = []): State[] {
  const states = text.split(',').map((word) => STATES.find((state) => state === word.trim()));
  if (states.every((state) => state !== undefined)) return [...before, ...states];
  throw new InvalidArgumentError(`The states are ${STATES.join(', ')}.`);
}

function parseTimeout(text: string): number {
  const timeout = parseDuration(text);
  if (timeout !== undefined && timeout <= MAX_TIMEOUT_MS) return timeout;
  throw new InvalidArgumentError(`It ${DURATION_RULE}, up to 24 days.`);
}

/** With a message on its way, a state of rest is the last turn's. `send` and then `wait` means the next. */
function isBetweenTurns({ state, inbox: { waiting, held } }: Session): boolean {
  const isOnItsWay = waiting > 0 && (!held || isRoutineHold(held) || held.reason === 'no-input-box');
  return isOnItsWay && (state === 'idle' || state === 'completed' || state === 'failed');
}

function until(server: Server, first: Session, states: State[], deadline: number | undefined): Promise<Session> {
  let watch: Watch;
  let timer: NodeJS.Timeout | undefined;
  let latest = first;
  const wanted = states.join(' or ');

  return new Promise<Session>((resolve, reject) => {
    const consider = (session: Session | undefined) => {
      if (!session) {
        return reject(new RoamError('unknown-session', `"${latest.name}" was removed.`, '`roam ls` lists the others.'));
      }
      latest = session;
      if (states.includes(session.state) && !isBetweenTurns(session)) return resolve(session);
      if (session.process !== 'exited' || session.dormant) return;
      const cause = `"${session.name}" ${describeEnd(session)}, so it will not be ${wanted}.`;
      reject(
        new RoamError('session-ended', cause, '`roam logs` shows its output, and `roam respawn` starts it again.'),
      );
    };
    watch = watchSession(server, first.id, consider, reject);
    const giveUp = () =>
      reject(
        new RoamError('timed-out', `"${latest.name}" is ${latest.state}, not ${wanted}.`, '`roam explain` says why.'),
      );
    if (deadline !== undefined) timer = setTimeout(giveUp, deadline - performance.now());
    consider(first);
  }).finally(() => {
    watch.close();
    clearTimeout(timer);
  });
}

/** Keeps a server that does not answer from holding the command long past its timeout. */
function inTime<Result>(
  { home, login }: Server,
  deadline: number | undefined,
  answer: Promise<Result>,
): Promise<Result> {
  if (deadline === undefined) return answer;
  const late = delay(Math.max(deadline - performance.now(), LEAST_ANSWER_MS), undefined, { ref: false });
  return Promise.race([
    answer,
    late.then(async () => Promise.reject(login ? noAnswer() : await notAnsweringError(home))),
  ]);
}

/** Changes are counted just after a turn has ended. */
async function withWork(server: Server, reached: Session, deadline: number | undefined): Promise<Session> {
  const counting = server.api('GET /sessions/:id/work', { params: { id: reached.id } });
  const counted = await inTime(server, deadline, counting).catch(() => reached);
  return counted.state === reached.state ? counted : reached;
}

export function waitCommand(program: Command): void {
  jsonCommand(program, 'wait <id>', 'block until a session is in one of some states')
    .requiredOption('--for <states>', 'such as completed,failed,needs-input', parseStates)
    .option('--timeout <time>', 'fail after this long, such as 5m', parseTimeout)
    .action(async (id: string, flags: JsonFlag & { for: State[]; timeout?: number }) => {
      const server = connect();
      const deadline = flags.timeout === undefined ? undefined : performance.now() + flags.timeout;
      const first = await inTime(server, deadline, server.api('GET /sessions/:id', { params: { id } }));
      const reached = await until(server, first, flags.for, deadline);
      const session = flags.json && reached.worktree ? await withWork(server, reached, deadline) : reached;
      noteShown([session]);
      report(flags, session, session.summary ? `${session.state}: ${session.summary}` : session.state);
    });
}
