// Whether a home's server answers, and which process it is. A connection alone proves nothing: the kernel accepts one
// for a server that is suspended, stuck, or half-way through dying.

import { existsSync, realpathSync } from 'node:fs';
import type { Socket } from 'node:net';
import { setTimeout as delay, setImmediate } from 'node:timers/promises';
import { codeOf, RoamError } from '@roam/protocol/errors';
import { API_PREFIX } from '@roam/protocol/sockets';
import { type Home, SERVER_SOCKET } from './home.ts';
import { platform } from './platform/current.ts';
import { type ProcessEntry, readProcessTable } from './process-table.ts';
import { connectIn } from './unix-socket.ts';

/** `silent`: the socket is there, and no answer came in time. `down`: nothing listens, or it hung up. */
export type ProbeResult = 'answers' | 'silent' | 'down';

const HEALTH_REQUEST = `GET ${API_PREFIX}/health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n`;

/** Any answer counts, even a refusal: it shows that the server's event loop turns. */
function askHealth(socket: Socket): Promise<ProbeResult> {
  return new Promise((resolve) => {
    socket.on('connect', () => socket.write(HEALTH_REQUEST));
    socket.on('data', () => resolve('answers')).on('close', () => resolve('down'));
    // EAGAIN means that the queue of connections which the server has not accepted is full.
    socket.on('error', (error) => resolve(codeOf(error) === 'EAGAIN' ? 'silent' : 'down'));
  });
}

/** Checks a server again and again. A question stays open from one check to the next, so a slow answer still counts. */
export class ServerProbe {
  private question: { socket: Socket; result: Promise<ProbeResult> } | undefined;
  private readonly home: Home;

  constructor(home: Home) {
    this.home = home;
  }

  async check(timeoutMs: number): Promise<ProbeResult> {
    if (!this.question) {
      const socket = connectIn(this.home.root, SERVER_SOCKET);
      this.question = { socket, result: askHealth(socket) };
    }
    // The immediate comes after one more read, in case it was this process that was held up.
    const timeout = delay(timeoutMs, undefined, { ref: false }).then(() => setImmediate(undefined));
    const result = await Promise.race([this.question.result, timeout]);
    if (result) this.close();
    return result ?? 'silent';
  }

  close(): void {
    this.question?.socket.destroy();
    this.question = undefined;
  }
}

export function probeServer(home: Home, timeoutMs: number): Promise<ProbeResult> {
  const probe = new ServerProbe(home);
  return probe.check(timeoutMs).finally(() => probe.close());
}

/** The arguments that `serverProcess` gives a server, in every release. */
const SERVER_COMMAND = / serve --background( --\S+)*$/;

/** The oldest of the processes that run as this home's server. No pid is stored, since it could come to mean another. */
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
  /** `process` is unknown if the server runs in another container. */
  | { is: 'unresponsive'; process: ProcessEntry | undefined; hasSocket: boolean };

const PROBE_MS = 1000;
const RETRY_MS = 50;

/** Waits up to `patienceMs` for a server that is busy, starting or dying. A suspended one is not waited for. */
export async function examineServer(home: Home, patienceMs: number): Promise<ServerCondition> {
  const probe = new ServerProbe(home);
  try {
    for (const deadline = performance.now() + patienceMs; ; await delay(RETRY_MS)) {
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
    'Run `roam restart` outside any session to replace it; sessions go on.',
  );
}
