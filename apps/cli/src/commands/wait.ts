import { RoamError } from '@roam/protocol/errors';
import { isInTransit } from '@roam/protocol/machine-text';
import { didYouMean } from '@roam/protocol/near-match';
import type { Session, State } from '@roam/protocol/schemas';
import { STATES } from '@roam/protocol/states';
import { type Command, InvalidArgumentError } from 'commander';
import { joinFilter } from '../arguments/filter.ts';
import { type TimeoutFlag, timeoutOption } from '../arguments/timeout.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect, type Server } from '../server/connect.ts';
import { Deadline } from '../server/deadline.ts';
import { type Watch, watchSessions } from '../server/watch-sessions.ts';
import { combineFailures, type Failure } from './shared/failures.ts';
import { notePrintedDialogs } from './shared/printed-dialogs.ts';
import { findTargets, TARGETS_HELP } from './shared/targets.ts';
import { hasReached, whyUnreachable } from './shared/wait-outcome.ts';

interface Flags extends JsonFlag, TimeoutFlag {
  for: State[];
  any?: boolean;
}

function parseStates(text: string, before: State[] = []): State[] {
  const states = text.split(',').map((word) => {
    const state = STATES.find((name) => name === word.trim());
    if (state) return state;
    throw new InvalidArgumentError(`${didYouMean(word.trim(), STATES)}The states are ${STATES.join(', ')}.`);
  });
  return [...before, ...states];
}

/** Returns the sessions to wait for. `isOne` means that the user gave a single id. */
async function findSessions(server: Server, words: string[], flags: Flags) {
  const targets = await findTargets(server, words);
  if (targets.type === 'one')
    return { isOne: true, sessions: [await server.api('GET /sessions/:id', { params: { id: targets.reference } })] };
  const error = combineFailures(targets.failures);
  if (error) throw error;
  if (targets.found.length === 0 && (flags.any || (await isMistyped(server, words))))
    throw new RoamError(
      'unknown-session',
      'No session matches, so there is none to wait for.',
      '`roam ls` lists them.',
    );
  return { isOne: false, sessions: targets.found.map(({ session }) => session) };
}

/** `g:team s:working` may match nothing because the team has finished. If `g:team` matches nothing, that is a mistake. */
async function isMistyped({ api }: Server, words: string[]): Promise<boolean> {
  const filter = joinFilter(words.filter((word) => !/^s:/i.test(word)));
  return filter !== '' && (await api('GET /sessions', { query: { filter } })).length === 0;
}

/**
 * Returns each session as it was when it reached a state, or with `any` only the first to do so. It fails as soon as the
 * wait can no longer succeed.
 */
function waitForStates(server: Server, sessions: Session[], flags: Flags, deadline: Deadline): Promise<Session[]> {
  const pending = new Map(sessions.map((session) => [session.id, session]));
  const reached = new Map<string, Session>();
  const failures: Failure[] = [];
  let watch: Watch | undefined;

  const waiting = new Promise<Session[]>((resolve, reject) => {
    const check = (id: string, session: Session | undefined) => {
      const { name } = session ?? pending.get(id) ?? {};
      if (!pending.has(id) || name === undefined) return;
      // A move stops the agent only for a moment.
      if (session && isInTransit(session)) return;
      pending.delete(id);
      if (session && hasReached(session, flags.for)) {
        reached.set(id, session);
        if (flags.any || pending.size === 0) resolve(sessions.flatMap((each) => reached.get(each.id) ?? []));
        return;
      }
      const error = session ? whyUnreachable(session, flags.for) : removedError(name);
      if (error) failures.push({ name, error });
      else if (session) pending.set(id, session);
      if (error && (!flags.any || pending.size === 0)) reject(combineFailures(failures));
    };
    if (sessions.length === 0) resolve([]);
    watch = watchSessions(server, check, { known: [...pending.keys()], onError: reject });
    for (const session of sessions) check(session.id, session);
  });
  return deadline.race(waiting, () => timedOutError([...pending.values()], flags.for)).finally(() => watch?.close());
}

const removedError = (name: string) =>
  new RoamError('unknown-session', `"${name}" was removed or archived.`, '`roam ls` lists the others.');

function timedOutError(pending: Session[], states: State[]): RoamError {
  const present = pending.map(({ name, state }) => `"${name}" is ${state}`).join(', ');
  return new RoamError('timed-out', `${present}, not ${states.join(' or ')}.`, '`roam explain` says why.');
}

/**
 * The server counts a worktree's changes just after a turn ends, so ask for the session again with up-to-date counts.
 */
async function withFreshChanges(server: Server, reached: Session, deadline: Deadline): Promise<Session> {
  if (!reached.worktree) return reached;
  const counting = server.api('GET /sessions/:id/work', { params: { id: reached.id } });
  const counted = await deadline.awaitAnswer(server, counting).catch(() => reached);
  return counted.state === reached.state ? counted : reached;
}

const stateLine = ({ state, summary }: Session) => (summary ? `${state}: ${summary}` : state);

export function waitCommand(program: Command): void {
  const summary = 'wait until a session is in one of the given states';
  addJsonCommand(program, 'wait <id...>', `${summary}. ${TARGETS_HELP}`)
    .summary(summary)
    .requiredOption('--for <states>', 'the states to wait for, such as completed,failed,needs-input', parseStates)
    .option('--any', 'return at the first of several sessions, and print only that one')
    .addOption(timeoutOption('fail after this long, such as 5m'))
    .action(async (words: string[], flags: Flags) => {
      const server = connect();
      const deadline = new Deadline(flags.timeout);
      const { isOne, sessions } = await deadline.awaitAnswer(server, findSessions(server, words, flags));
      let reached = await waitForStates(server, sessions, flags, deadline);
      if (flags.json) reached = await Promise.all(reached.map((each) => withFreshChanges(server, each, deadline)));
      notePrintedDialogs(reached);
      const lines = reached.map((each) => (isOne && !flags.any ? stateLine(each) : `${each.name}: ${stateLine(each)}`));
      printResult(
        flags,
        isOne || flags.any ? reached[0] : reached,
        ...(lines.length > 0 ? lines : ['No session matches.']),
      );
    });
}
