// Connects to a holder or a runner, and restores its socket if that was deleted.

import { existsSync, linkSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import type { Home } from '@roam/home/home';
import { connectWithRetry } from '@roam/home/unix-socket';
import { HOLDER_SOCKET, JOURNAL_FOLDER } from '@roam/protocol/holder';
import { RUNNER_SOCKET } from '@roam/protocol/runner';
import type { Clock } from '../../platform/clock.ts';
import { type DetachedKind, type DetachedProcess, findDetached, signalDetached } from './detached.ts';

/** How long a holder or runner gets to listen again after it was asked to. */
const RELISTEN_MS = 1500;
const RETRY_MS = 100;

/** How often the server checks that a socket file still exists, and retries a holder or runner that has none. */
export const SOCKET_CHECK_MS = 2000;

/** A holder or runner that runs but has no socket. Only those from 0.1.0 stay like this, as they cannot listen again. */
interface Unreachable {
  detached: DetachedProcess;
  programPid: number;
}

function pathsFor(home: Home, kind: DetachedKind, id: string) {
  const folder = home[kind](id);
  const name = kind === 'session' ? HOLDER_SOCKET : RUNNER_SOCKET;
  const outputFolder = kind === 'session' ? join(folder, JOURNAL_FOLDER) : folder;
  return { folder, name, outputFolder, socket: join(folder, name), spare: home.spareSocket(id) };
}

const isSocket = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSocket() === true;

/** A socket can be reached through any hard link to it. So the server keeps a spare link, in case the first is deleted. */
function linkSocket(from: string, to: string): void {
  try {
    if (!isSocket(from)) return;
    mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
    rmSync(to, { force: true, recursive: true });
    linkSync(from, to);
  } catch {
    // This file system has no hard links, so `restoreSocket` has to rely on SIGHUP.
  }
}

/** SIGHUP makes a holder or runner listen again. Those from 0.1.0 ignore it, and can be reached only by the spare link. */
function restoreSocket(home: Home, detached: DetachedProcess): void {
  const { outputFolder, socket, spare } = pathsFor(home, detached.kind, detached.id);
  // If the user has deleted the whole home, do not create it again.
  if (!existsSync(home.root)) return;
  mkdirSync(outputFolder, { recursive: true, mode: 0o700 });
  if (!isSocket(socket)) linkSocket(spare, socket);
  signalDetached(detached, 'SIGHUP');
}

/** All sockets are checked at the same moments, because waking the server once for each would cost more than the checks. */
function untilNextCheck(clock: Clock): number {
  const now = clock.monotonic();
  return (Math.round(now / SOCKET_CHECK_MS) + 1) * SOCKET_CHECK_MS - now;
}

/** An open connection works without the socket file, but an agent's hooks and the next server need that file. */
function watchSocket(home: Home, clock: Clock, kind: DetachedKind, id: string, connection: Socket): void {
  const { outputFolder, socket, spare } = pathsFor(home, kind, id);
  linkSocket(socket, spare);
  async function check(): Promise<void> {
    if (isSocket(socket) && existsSync(outputFolder)) return;
    const [detached] = await findDetached(home, id);
    if (detached?.program && !connection.closed) restoreSocket(home, detached);
  }
  const poll = () => {
    timer = clock.after(untilNextCheck(clock), poll);
    check().catch(() => {});
  };
  let timer = clock.after(untilNextCheck(clock), poll);
  connection.once('close', () => timer.cancel());
}

export function removeSpareSocket(home: Home, id: string): void {
  try {
    rmSync(home.spareSocket(id), { force: true });
  } catch {
    // A leftover link does no harm, since it holds no data.
  }
}

/** Returns undefined if the holder or runner has exited. */
export async function connectToDetached(
  home: Home,
  clock: Clock,
  kind: DetachedKind,
  id: string,
): Promise<Socket | Unreachable | undefined> {
  const { folder, name } = pathsFor(home, kind, id);
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    const connection = await connectWithRetry(folder, name);
    if (connection) {
      watchSocket(home, clock, kind, id, connection);
      return connection;
    }
    try {
      const [detached] = await findDetached(home, id);
      if (!detached) {
        removeSpareSocket(home, id);
        return undefined;
      }
      const isOverdue = waitedMs >= RELISTEN_MS;
      if (detached.program && isOverdue) return { detached, programPid: detached.program.pid };
      if (detached.program) restoreSocket(home, detached);
      // The holder or runner has no program and no socket. It may be stuck writing to a deleted folder, so it is
      // killed.
      else if (isOverdue) signalDetached(detached, 'SIGKILL');
    } catch {
      // A lack of descriptors or a full disk is temporary, and does not mean that the process has exited.
    }
    await clock.sleep(RETRY_MS);
  }
}
