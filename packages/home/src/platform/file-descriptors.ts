// A process can have only a limited number of files and sockets open. roam refuses new work shortly before it reaches
// that limit, so that it can still report the problem and stop a session.

import { closeSync, openSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { errorCode, RoamError } from '@roam/protocol/errors';

/**
 * How many descriptors must be free for each kind of work. As descriptors run out, work is refused in the order of this
 * list.
 */
const DESCRIPTORS_NEEDED = {
  /** A session or a background process holds one descriptor for as long as it runs. */
  session: 16,
  /** A browser or a remote CLI. Accepting it must leave enough descriptors to run git. */
  networkClient: 12,
  /** Starting a program opens both ends of up to four pipes. */
  program: 10,
  /** The CLI on this machine. It is refused last, because the owner needs it to free descriptors. */
  localClient: 4,
};

export type DescriptorUse = keyof typeof DESCRIPTORS_NEEDED;

/** EMFILE means that this process hit its limit, and ENFILE that the whole system did. */
export const isOutOfDescriptors = (error: unknown) => errorCode(error) === 'EMFILE' || errorCode(error) === 'ENFILE';

export function outOfDescriptorsError(): RoamError {
  return new RoamError(
    'limit-reached',
    'The server has too many files open.',
    'Stop a session, or close some clients. For more room, raise `ulimit -n` and run `roam restart`.',
  );
}

/**
 * Node has no portable way to read the limit or the number in use, so this tries to open the needed number of
 * descriptors.
 */
export function hasDescriptorsFor(use: DescriptorUse): boolean {
  const opened: number[] = [];
  try {
    while (opened.length < DESCRIPTORS_NEEDED[use]) opened.push(openSync('/dev/null', 'r'));
    return true;
  } catch (error) {
    return !isOutOfDescriptors(error);
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}

export function requireDescriptorsFor(use: DescriptorUse): void {
  if (!hasDescriptorsFor(use)) throw outOfDescriptorsError();
}

const WAIT_MS = 2000;
const POLL_MS = 20;

/**
 * Calls `start` as soon as enough descriptors are free. Waits briefly before giving up, because short-lived programs
 * such as git soon release their descriptors.
 */
export async function withDescriptorsFor<Result>(use: DescriptorUse, start: () => Result): Promise<Awaited<Result>> {
  const deadline = performance.now() + WAIT_MS;
  while (!hasDescriptorsFor(use)) {
    if (performance.now() > deadline) throw outOfDescriptorsError();
    await delay(POLL_MS);
  }
  return await start();
}
