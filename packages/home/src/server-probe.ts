// Finds out whether a home's server answers, and which process it is. A successful connection proves nothing, because
// the kernel accepts connections for a server that is suspended, stuck or exiting.

import { existsSync, realpathSync } from 'node:fs';
import type { Socket } from 'node:net';
import { setTimeout as delay, setImmediate } from 'node:timers/promises';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { API_PREFIX } from '@roam/protocol/sockets';
import { type Home, SERVER_SOCKET } from './home.ts';
import { platform } from './platform/current.ts';
import { type ProcessEntry, readProcessTable } from './process-table.ts';
import { connectInFolder } from './unix-socket.ts';

/**
 * `silent`: the socket exists, but no answer came in time. `down`: nothing is listening, or the server closed the
 * connection.
 */
export type ProbeResult = 'answers' | 'silent' | 'down';

const HEALTH_REQUEST = `GET ${API_PREFIX}/health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n`;

/** Any response counts, even an error, because it shows that the server's event loop is running. */
function requestHealth(socket: Socket): Promise<ProbeResult> {
  return new Promise((resolve) => {
    socket.on('connect', () => socket.write(HEALTH_REQUEST));
    socket.on('data', () => resolve('answers')).on('close', () => resolve('down'));
    // EAGAIN means that the server's backlog of unaccepted connections is full.
    socket.on('error', (error) => resolve(errorCode(error) === 'EAGAIN' ? 'silent' : 'down'));
  });
}

/**
 * Checks a server repeatedly. An unanswered request stays open from one check to the next, so a slow answer still
 * counts.
 */
export class ServerProbe {
  private pending: { socket: Socket; result: Promise<ProbeResult> } | undefined;
  private readonly home: Home;

  constructor(home: Home) {
    this.home = home;
  }

  async check(timeoutMs: number): Promise<ProbeResult> {
    if (!this.pending) {
      const socket = connectInFolder(this.home.root, SERVER_SOCKET);
      this.pending = { socket, result: requestHealth(socket) };
    }
    // After the timeout, let the event loop read the socket once more, in case this process was the slow one.
    const timeout = delay(timeoutMs, undefined, { ref: false }).then(() => setImmediate(undefined));
    const result = await Promise.race([this.pending.result, timeout]);
    if (result) this.close();
    return result ?? 'silent';
  }

  close(): void {
    this.pending?.socket.destroy();
    this.pending = undefined;
  }
}

export function probeServer(home: Home, timeoutMs: number): Promise<ProbeResult> {
  const probe = new ServerProbe(home);
  return probe.check(timeoutMs).finally(() => probe.close());
}

/** Matches the arguments that every release of roam starts its server with. */
const SERVER_COMMAND = / serve --background( --\S+)*$/;

/**
 * Returns the oldest process that runs as this home's server. roam stores no pid file, because a pid can be reused by
 * another process.
 */
export async function findServerProcess(home: Home): Promise<ProcessEntry | undefined> {
  if (!existsSync(home.root)) return undefined;
  const candidates = (await readProcessTable()).filter(
    (entry) => entry.home !== undefined && entry.tree === undefined && SERVER_COMMAND.test(entry.command.join(' ')),
  );
  const folders = await Promise.all(candidates.map(({ pid }) => platform.workingFolder(pid)));
  const root = realpathSync(home.root);
  return candidates.filter((_, index) => folders[index] === root).sort((a, b) => a.started - b.started)[0];
}

export type ServerCondition =
  | { is: 'answering' }
  | { is: 'absent' }
  /** `process` is undefined if the server runs in another container. */
  | { is: 'unresponsive'; process: ProcessEntry | undefined; hasSocket: boolean };

const PROBE_MS = 1000;
const RETRY_MS = 50;

/**
 * Waits up to `timeoutMs` for a server that is busy, starting or exiting. Returns at once if the server is suspended.
 */
export async function examineServer(home: Home, timeoutMs: number): Promise<ServerCondition> {
  const probe = new ServerProbe(home);
  try {
    for (const deadline = performance.now() + timeoutMs; ; await delay(RETRY_MS)) {
      const result = await probe.check(PROBE_MS);
      if (result === 'answers') return { is: 'answering' };
      const process = await findServerProcess(home);
      if (result === 'down' && !process) return { is: 'absent' };
      if (process?.state === 'stopped' || performance.now() >= deadline)
        return { is: 'unresponsive', process, hasSocket: result === 'silent' };
    }
  } finally {
    probe.close();
  }
}

export function unresponsiveError(server: ProcessEntry | undefined): RoamError {
  if (!server) {
    return new RoamError(
      'unreachable',
      'The server does not answer, and its process cannot be seen from here.',
      'Run `roam restart` where the server runs, such as in its container.',
    );
  }
  const reason = { stopped: ': its process is suspended', busy: ': it is busy, or stuck', sleeping: '' }[server.state];
  return new RoamError(
    'unreachable',
    `The server (pid ${server.pid}) does not answer${reason}.`,
    'Run `roam restart` outside any session to replace it. Sessions keep running.',
  );
}
