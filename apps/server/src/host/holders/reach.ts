// Connects to a holder or a runner, and brings its socket back if that was deleted.

import { existsSync, linkSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Home } from '@roam/home/home';
import { reachIn } from '@roam/home/unix-socket';
import { HOLDER_SOCKET, JOURNAL_FOLDER } from '@roam/protocol/holder';
import { RUNNER_SOCKET } from '@roam/protocol/runner';
import { findSurvivors, type Survivor, type SurvivorKind, signalSurvivor } from './survivors.ts';

/** How long one that was asked to listen again gets to do so. */
const PATIENCE_MS = 1500;
const RETRY_MS = 100;

/** How often the socket is checked while the server is connected, and how often one without a socket is tried again. */
export const RECHECK_MS = 2000;

/** It runs, and has no socket. Only one from 0.1.0 stays like this, as it cannot listen again. */
export interface Unreachable {
  survivor: Survivor;
  programPid: number;
}

function pathsOf(home: Home, kind: SurvivorKind, id: string) {
  const folder = home[kind](id);
  const name = kind === 'session' ? HOLDER_SOCKET : RUNNER_SOCKET;
  const writesTo = kind === 'session' ? join(folder, JOURNAL_FOLDER) : folder;
  return { folder, name, writesTo, socket: join(folder, name), spare: home.spareSocket(id) };
}

const isSocket = (path: string) => existsSync(path) && lstatSync(path).isSocket();

/** A socket works under any of its hard links. Where links cannot be made, only SIGHUP is left. */
function linkSocket(from: string, to: string): void {
  try {
    if (!isSocket(from)) return;
    mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
    rmSync(to, { force: true, recursive: true });
    linkSync(from, to);
  } catch {}
}

/** SIGHUP makes a holder or a runner return to its folder and listen again. Those from 0.1.0 ignore it, and need the spare link. */
function repair(home: Home, survivor: Survivor): void {
  const { writesTo, socket, spare } = pathsOf(home, survivor.kind, survivor.id);
  // A home that was deleted whole stays deleted.
  if (!existsSync(home.root)) return;
  mkdirSync(writesTo, { recursive: true, mode: 0o700 });
  if (!isSocket(socket)) linkSocket(spare, socket);
  signalSurvivor(survivor, 'SIGHUP');
}

/** An agent's hooks and the next server need the socket, though this connection does not. */
function guardSocket(home: Home, kind: SurvivorKind, id: string, connection: Socket): void {
  const { writesTo, socket, spare } = pathsOf(home, kind, id);
  linkSocket(socket, spare);
  async function check(): Promise<void> {
    if (isSocket(socket) && existsSync(writesTo)) return;
    const [survivor] = await findSurvivors(home, id);
    if (survivor?.program && !connection.closed) repair(home, survivor);
  }
  const timer = setInterval(() => check().catch(() => {}), RECHECK_MS);
  connection.once('close', () => clearInterval(timer));
}

export function dropSpareSocket(home: Home, id: string): void {
  try {
    rmSync(home.spareSocket(id), { force: true });
  } catch {
    // It is only a name, and holds no data.
  }
}

/** Gives nothing if the holder or the runner has ended. */
export async function reachSurvivor(
  home: Home,
  kind: SurvivorKind,
  id: string,
): Promise<Socket | Unreachable | undefined> {
  const { folder, name } = pathsOf(home, kind, id);
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    const connection = await reachIn(folder, name);
    if (connection) {
      guardSocket(home, kind, id, connection);
      return connection;
    }
    try {
      const [survivor] = await findSurvivors(home, id);
      if (!survivor) return void dropSpareSocket(home, id);
      const isLate = waitedMs >= PATIENCE_MS;
      if (survivor.program && isLate) return { survivor, programPid: survivor.program.pid };
      if (survivor.program) repair(home, survivor);
      // With no program and no socket it has nothing left to do, but may wait for ever to write to a deleted folder.
      else if (isLate) signalSurvivor(survivor, 'SIGKILL');
    } catch {
      // A lack of descriptors or a full disk passes, and is no sign that it has ended.
    }
    await delay(RETRY_MS);
  }
}
