// The runner is the process that looks after one background process, whether or not the server is running. Its working
// folder is the one in which roam keeps that process's logs, and it exits when the process does.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { awaitLaunch } from '@roam/home/detach';
import { platform } from '@roam/home/platform/current';
import { endProcessTree } from '@roam/home/process-tree';
import { runWithUmask } from '@roam/home/umask';
import { BoundedLog } from '@roam/journal/bounded-log';
import { errorCode, errorMessage } from '@roam/protocol/errors';
import {
  EXIT_FILE,
  KILL_REQUEST,
  logFile,
  type ProcessExit,
  RUNNER_SOCKET,
  type RunnerLaunch,
  type RunnerNotice,
} from '@roam/protocol/runner';
import { listenAgainOnHangUp } from './listen-again.ts';
import { resetUmaskAndPriority } from './umask-and-priority.ts';

/** How long to wait for output after the exit. A child that the command left running may never close the pipes. */
const DRAIN_MS = 1000;
const RETRY_MS = 1000;

/** A longer delay than this, about 24 days, overflows a timer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The exit code that a shell reports for a program that it cannot start. */
const NOT_STARTED = 127;

const connections = new Set<Socket>();
// The first `then` defers the call until `listener`, below, has been assigned.
const launched = Promise.resolve().then(() => awaitLaunch<RunnerLaunch>(listener, RUNNER_SOCKET).then(start));
const sendNotice = (socket: Socket, notice: RunnerNotice) => socket.write(`${JSON.stringify(notice)}\n`);

const listener = createServer(async (socket) => {
  socket.on('error', () => {}).on('close', () => connections.delete(socket));
  connections.add(socket);
  const { pid, end } = await launched;
  if (pid) sendNotice(socket, { type: 'hello', pid });
  createInterface(socket)
    .on('line', (line) => {
      if (line === KILL_REQUEST) end('killed');
    })
    .on('error', () => {});
});

function start({ id, command, cwd, env, umask, logLimitBytes, timeoutMs }: RunnerLaunch) {
  const [program = '', ...args] = platform.markCommand({ command, env }, process.cwd());
  const stdout = new BoundedLog(logFile('stdout'), logLimitBytes);
  const stderr = new BoundedLog(logFile('stderr'), logLimitBytes);
  const child = runWithUmask(umask, () =>
    spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] }),
  );
  child.stdout.on('data', (chunk) => stdout.write(chunk));
  child.stderr.on('data', (chunk) => stderr.write(chunk));
  const closed = new Promise((resolve) => child.on('close', resolve));

  let ending: { cause: ProcessExit['cause']; done: Promise<void> } | undefined;
  function end(cause: ProcessExit['cause']): void {
    if (child.exitCode === null && child.signalCode === null) ending ??= { cause, done: endProcessTree(id, child.pid) };
  }
  if (timeoutMs) setTimeout(end, Math.min(timeoutMs, LONGEST_TIMER_MS), 'timed-out');
  listenAgainOnHangUp(listener, RUNNER_SOCKET, () => {
    for (const log of [stdout, stderr]) log.restoreIfDeleted();
  });
  process.on('SIGTERM', () => end('killed'));

  once(child, 'exit')
    .catch((error) => {
      stderr.write(Buffer.from(`[roam: the command could not be started: ${errorMessage(error)}]\n`));
      return [NOT_STARTED, null];
    })
    .then(async ([code, signal]) => {
      const time = Date.now();
      await ending?.done;
      await Promise.race([closed, delay(DRAIN_MS)]);
      for (const log of [stdout, stderr]) log.flush();
      await finish({ time, code, signal, cause: ending?.cause });
    });
  // From here on, a bug in the runner must not kill the user's process.
  process.on('uncaughtException', (error) => console.error(error));
  return { pid: child.pid, end };
}

/** Returns false if the write failed and is worth trying again. */
function tryStoreExit(exit: ProcessExit): boolean {
  try {
    writeFileSync(`${EXIT_FILE}.new`, JSON.stringify(exit));
    renameSync(`${EXIT_FILE}.new`, EXIT_FILE);
    return true;
  } catch (error) {
    // The process's folder has been removed, so nobody will ask how it ended.
    return errorCode(error) === 'ENOENT';
  }
}

async function finish(exit: ProcessExit): Promise<void> {
  // If the disk is full and no server is connected, only the runner knows how the process ended, so it stays.
  while (!tryStoreExit(exit) && connections.size === 0) await delay(RETRY_MS);
  listener.close();
  for (const socket of connections) sendNotice(socket, { type: 'exit', ...exit });
  process.exit(0);
}

resetUmaskAndPriority();
process.stderr.on('error', () => {});
process.on('SIGHUP', () => {});
launched.catch((error) => {
  console.error(error);
  process.exit(1);
});
