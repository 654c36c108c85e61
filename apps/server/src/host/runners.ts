// A runner is the small process that owns one background process, and that outlives the server.

import { mkdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SMALL_NODE_ENV, SMALL_NODE_FLAGS } from '@roam/home/detach';
import { type Home, PROCESS_VARIABLE, SESSION_VARIABLE } from '@roam/home/home';
import { endProcessTree } from '@roam/home/process-tree';
import { readLog } from '@roam/journal/bounded-log';
import type { OutputQuery } from '@roam/protocol/processes';
import {
  EXIT_FILE,
  KILL_REQUEST,
  logFile,
  type ProcessExit,
  type RunnerLaunch,
  type RunnerNotice,
  type Stream,
} from '@roam/protocol/runner';
import type { Clock } from '../platform/clock.ts';
import { encodeRecord } from '../platform/database/records/json-tables.ts';
import { type ProcessRecord, processExit } from '../platform/database/records/team.ts';
import { connectToDetached, removeSpareSocket, SOCKET_CHECK_MS } from './holders/connect.ts';
import { signalDetached } from './holders/detached.ts';
import { launchForServer } from './holders/launch.ts';
import { writeRecordCopy } from './record-copy.ts';

export interface Runner {
  /** The pid of the background process, not of its runner. */
  pid: number;
  kill(): void;
}

export type Runners = ReturnType<typeof localRunners>;

/**
 * Creates the object through which the server reaches background processes and their files. Tests replace it with a
 * fake.
 */
export function localRunners(home: Home, runnerProgram: string, clock: Clock) {
  const connections = new Set<Socket>();
  let isClosed = false;
  const logPath = (id: string, stream: Stream) => join(home.process(id), logFile(stream));

  /** How the process ended, if its runner has written that down. */
  function storedExit(id: string): ProcessExit | undefined {
    try {
      return processExit.parse(JSON.parse(readFileSync(join(home.process(id), EXIT_FILE), 'utf8')));
    } catch {
      return undefined;
    }
  }

  /** Resolves when the connection closes, with the process's exit if the runner reported one. */
  async function listen(socket: Socket, onConnect: (runner: Runner) => void): Promise<ProcessExit | undefined> {
    let exit: ProcessExit | undefined;
    connections.add(socket);
    if (isClosed) socket.destroy();
    createInterface(socket)
      .on('error', () => {})
      .on('line', (line) => {
        const notice: RunnerNotice = JSON.parse(line);
        if (notice.type === 'hello') onConnect({ pid: notice.pid, kill: () => socket.write(`${KILL_REQUEST}\n`) });
        if (notice.type === 'exit') exit = notice;
      });
    await new Promise((resolve) => socket.on('error', () => {}).on('close', resolve));
    connections.delete(socket);
    return exit;
  }

  return {
    logPath,
    storedExit,
    readOutput: (id: string, { stream, ...part }: OutputQuery, ended: boolean) =>
      readLog(logPath(id, stream), part, ended),
    /** Ends the process and all of its descendants, without asking its runner. */
    endTree: (id: string) => endProcessTree(id, undefined),
    copyRecord: (record: ProcessRecord) =>
      writeRecordCopy(home.process(record.id), {
        processes: { key: record.id, value: encodeRecord('processes', record) },
      }),

    removeFolder(id: string): Promise<void> {
      removeSpareSocket(home, id);
      return rm(home.process(id), { recursive: true, force: true, maxRetries: 3 });
    },

    launch(launch: RunnerLaunch): Promise<void> {
      const { id } = launch;
      const cwd = home.process(id);
      mkdirSync(cwd, { recursive: true, mode: 0o700 });
      // roam finds the processes to end by these variables. The first value matches no id, so the runner is never ended
      // along with its process or its session. The second shows which session the runner's descendants act for.
      const marks = { [PROCESS_VARIABLE]: `runner of ${id}`, [SESSION_VARIABLE]: launch.env[SESSION_VARIABLE] ?? '' };
      const args = [...SMALL_NODE_FLAGS, runnerProgram, id];
      const env = { ...SMALL_NODE_ENV, ...marks, ROAM_HOME: home.root };
      return launchForServer(home, { name: `process-${id}`, args, cwd, env, log: join(cwd, 'runner.log') }, launch);
    },

    /** Stays connected to the runner until the process ends. Resolves with undefined if the runner was lost. */
    async follow(id: string, onConnect: (runner: Runner) => void): Promise<ProcessExit | undefined> {
      for (;;) {
        const found = await connectToDetached(home, clock, 'process', id);
        if (!found) return storedExit(id);
        if (found instanceof Socket) {
          const exit = await listen(found, onConnect);
          if (exit) {
            removeSpareSocket(home, id);
            return exit;
          }
          // Waiting on the clock ends this loop when the server has stopped.
          await clock.sleep(0);
        } else {
          // A runner treats SIGTERM as a request to kill its process.
          onConnect({ pid: found.programPid, kill: () => signalDetached(found.detached, 'SIGTERM') });
          await clock.sleep(SOCKET_CHECK_MS);
        }
      }
    },

    /** Closes all connections. The runners and their processes keep running. */
    disconnect(): void {
      isClosed = true;
      for (const socket of connections) socket.destroy();
    },
  };
}
