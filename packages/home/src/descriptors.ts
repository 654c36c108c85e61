// A process may have only so many files and sockets open. roam refuses new work a little before that limit, so that it
// can still say why, and still stop a session.

import { closeSync, openSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { codeOf, RoamError } from '@roam/protocol/errors';

/** How many descriptors must be free for each kind of work. As they run out, the kinds are refused in this order. */
const DESCRIPTORS_NEEDED = {
  /** A session or a background process keeps one for as long as it runs. */
  session: 16,
  /** A browser or a remote CLI, which must leave enough to run git. */
  networkClient: 12,
  /** Starting a program opens both ends of up to four pipes. */
  program: 10,
  /** The CLI on this machine, which is how the owner frees some. */
  localClient: 4,
};

export type DescriptorUse = keyof typeof DESCRIPTORS_NEEDED;

/** EMFILE is this process's limit, and ENFILE the whole system's. */
export const isOutOfDescriptors = (error: unknown) => codeOf(error) === 'EMFILE' || codeOf(error) === 'ENFILE';

export function outOfDescriptorsError(): RoamError {
  return new RoamError(
    'limit-reached',
    'The server has too many files open.',
    'Stop a session, or close some clients. For more room, raise `ulimit -n` and run `roam restart`.',
  );
}

/** Node can read neither the limit nor the count on every system, so this opens as many as are needed. */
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

/** Calls `start` at a moment when it has its descriptors. It waits a little, since other programs soon give theirs back. */
export async function withDescriptorsFor<Result>(use: DescriptorUse, start: () => Result): Promise<Awaited<Result>> {
  for (const deadline = performance.now() + WAIT_MS; !hasDescriptorsFor(use); await delay(POLL_MS))
    if (performance.now() > deadline) throw outOfDescriptorsError();
  return await start();
}
