import { RoamError } from '@roam/protocol/errors';
import { reportFailure } from '../../output/failure.ts';
import { type JsonFlag, printResult } from '../../output/print.ts';
import type { Server } from '../../server/connect.ts';
import { enclosingSession } from '../../server/identity.ts';
import { combineFailures, type Failure } from './failures.ts';
import type { Target } from './targets.ts';

/** A stop can take seconds, so several go on at once. More would only queue in the server. */
const AT_ONCE = 8;

interface Action<Result> {
  act(target: Target): Promise<Result>;
  linesOf(result: Result): string[];
  /** What to print if there is nothing to act on. */
  emptyText?: string;
  /** Act on one session at a time. */
  isSerial?: boolean;
}

/** Acts on every session, even if some fail. It prints the results in order, and then reports the failures. */
export async function actOnEach<Result>(
  { home }: Server,
  flags: JsonFlag,
  targets: { found: Target[]; failures: Failure[] },
  { act, linesOf, emptyText = 'No session matches.', isSerial }: Action<Result>,
): Promise<void> {
  const results: Result[] = [];
  const failures = [...targets.failures];
  const attempt = (target: Target) =>
    act(target).catch((error) => (error instanceof RoamError ? error : Promise.reject(error)));

  // The session that runs this command goes last, since the command may end with it.
  const own = targets.found.filter(({ session }) => session.id === enclosingSession(home));
  const others = targets.found.filter((target) => !own.includes(target));
  for (const queue of [others, own]) {
    while (queue.length > 0) {
      const batch = queue.splice(0, isSerial ? 1 : AT_ONCE).map((target) => ({ target, outcome: attempt(target) }));
      for (const { target, outcome } of batch) {
        const result = await outcome;
        if (result instanceof RoamError) {
          // An error about the user's own word for the session needs no second name.
          const isAboutWord = result.code === 'unknown-session' && target.reference !== target.session.id;
          failures.push({ name: isAboutWord ? target.reference : target.session.name, error: result });
          continue;
        }
        results.push(result);
        if (!flags.json) printResult(flags, result, ...linesOf(result));
      }
    }
  }

  const error = combineFailures(failures);
  if (flags.json || (results.length === 0 && !error)) printResult(flags, results, emptyText);
  if (error) reportFailure(error);
}
