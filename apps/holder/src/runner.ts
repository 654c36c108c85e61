// A runner owns one background process. It runs in that one's folder, needs no server, and ends when the process does.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { awaitLaunch } from '@roam/home/detach';
import { platform } from '@roam/home/platform/current';
import { endProcessTree } from '@roam/home/process-tree';
import { underUmask } from '@roam/home/umask';
import { BoundedLog } from '@roam/journal/bounded-log';
import { codeOf, messageOf } from '@roam/protocol/errors';
import {
  EXIT_FILE,
  KILL,
  logFile,
  type ProcessExit,
  RUNNER_SOCKET,
  type RunnerLaunch,
  type RunnerNotice,
} from '@roam/protocol/runner';
import { listenAgainOnHangUp } from './listen-again.ts';
import { dropInheritedTraits } from './process-traits.ts';

/** What the command has left in the background may keep its output open for ever. */
const DRAIN_MS = 1000;
const RETRY_MS = 1000;

/** Timers overflow after 24 days. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** As a shell reports a program that it cannot start. */
const NOT_STARTED = 127;

const connections = new Set<Socket>();
const launched = Promise.resolve().then(() => awaitLaunch<RunnerLaunch>(listener, RUNNER_SOCKET).then(start));
const tell = (socket: Socket, notice: RunnerNotice) => socket.write(`${JSON.stringify(notice)}\n`);

const listener = createServer(async (socket) => {
  socket.on('error', () => {}).on('close', () => connections.delete(socket));
  connections.add(socket);
  const { pid, end } = await launched;
  if (pid) tell(socket, { type: 'hello', pid });
  createInterface(socket)
    .on('line', (line) => line === KILL && end('killed'))
    .on('error', () => {});
});

function start({ id, command, cwd, env, umask, logLimitBytes, timeoutMs }: RunnerLaunch) {
  const [program = '', ...args] = platform.markCommand({ command, env }, process.cwd());
  const stdout = new BoundedLog(logFile('stdout'), logLimitBytes);
  const stderr = new BoundedLog(logFile('stderr'), logLimitBytes);
  const child = underUmask(umask, () =>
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
      stderr.write(Buffer.from(`[roam: it could not be started: ${messageOf(error)}]\n`));
      return [NOT_STARTED, null];
    })
    .then(async ([code, signal]) => {
      const time = Date.now();
      await ending?.done;
      await Promise.race([closed, delay(DRAIN_MS)]);
      for (const log of [stdout, stderr]) log.write(Buffer.alloc(0));
      await finish({ time, code, signal, cause: ending?.cause });
    });
  // From here on a fault in the runner must not take the process with it.
  process.on('uncaughtException', (error) => console.error(error));
  return { pid: child.pid, end };
}

function isStored(exit: ProcessExit): boolean {
  try {
    writeFileSync(`${EXIT_FILE}.new`, JSON.stringify(exit));
    renameSync(`${EXIT_FILE}.new`, EXIT_FILE);
    return true;
  } catch (error) {
    // Its folder has been removed, so nobody will ask.
    return codeOf(error) === 'ENOENT';
  }
}

async function finish(exit: ProcessExit): Promise<void> {
  // With a full disk and no server, only this process knows how it ended.
  while (!isStored(exit) && connections.size === 0) await delay(RETRY_MS);
  listener.close();
  for (const socket of connections) tell(socket, { type: 'exit', ...exit });
  process.exit(0);
}

dropInheritedTraits();
process.stderr.on('error', () => {});
process.on('SIGHUP', () => {});
launched.catch((error) => {
  console.error(error);
  process.exit(1);
});
