import { mkdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { SMALL_NODE_ENV, SMALL_NODE_FLAGS } from '@roam/home/detach';
import { type Home, PROCESS_VARIABLE, SESSION_VARIABLE } from '@roam/home/home';
import { endProcessTree } from '@roam/home/process-tree';
import { readLog } from '@roam/journal/bounded-log';
import type { OutputQuery } from '@roam/protocol/processes';
import {
  EXIT_FILE,
  KILL,
  logFile,
  type ProcessExit,
  type RunnerLaunch,
  type RunnerNotice,
  type Stream,
} from '@roam/protocol/runner';
import { writeRecords } from '../ops/recovery/record-copies.ts';
import { encodeRecord } from '../platform/database/records/json-tables.ts';
import { type ProcessRecord, processExit } from '../platform/database/records/team.ts';
import { launchForServer } from './holders/launch.ts';
import { dropSpareSocket, RECHECK_MS, reachSurvivor } from './holders/reach.ts';
import { signalSurvivor } from './holders/survivors.ts';

export interface Runner {
  pid: number;
  kill(): void;
}

export type Runners = ReturnType<typeof localRunners>;

/** Runs background processes on the server's own machine. The server reaches them and their files only through this. */
export function localRunners(home: Home, runnerProgram: string) {
  const logPath = (id: string, stream: Stream) => join(home.process(id), logFile(stream));

  function storedExit(id: string): ProcessExit | undefined {
    try {
      return processExit.parse(JSON.parse(readFileSync(join(home.process(id), EXIT_FILE), 'utf8')));
    } catch {
      return undefined;
    }
  }

  return {
    logPath,
    storedExit,
    read: (id: string, { stream, ...part }: OutputQuery, ended: boolean) => readLog(logPath(id, stream), part, ended),
    endTree: (id: string) => endProcessTree(id, undefined),
    /** Keeps a copy of its record in its folder, in case the database is lost. */
    copyRecord: (record: ProcessRecord) =>
      writeRecords(home.process(record.id), {
        processes: { key: record.id, value: encodeRecord('processes', record) },
      }),

    remove(id: string): Promise<void> {
      dropSpareSocket(home, id);
      return rm(home.process(id), { recursive: true, force: true, maxRetries: 3 });
    },

    launch(launch: RunnerLaunch): Promise<void> {
      const { id } = launch;
      const cwd = home.process(id);
      mkdirSync(cwd, { recursive: true, mode: 0o700 });
      // It is in no tree that is ever ended, and shows whom its descendants act as.
      const marks = { [PROCESS_VARIABLE]: `runner of ${id}`, [SESSION_VARIABLE]: launch.env[SESSION_VARIABLE] ?? '' };
      const args = [...SMALL_NODE_FLAGS, runnerProgram, id];
      return launchForServer(
        home,
        {
          name: `process-${id}`,
          args,
          cwd,
          env: { ...SMALL_NODE_ENV, ...marks, ROAM_HOME: home.root },
          log: join(cwd, 'runner.log'),
        },
        launch,
      );
    },

    /** Resolves once the process has ended; with nothing, if its runner was lost. */
    async follow(id: string, onHello: (runner: Runner) => void): Promise<ProcessExit | undefined> {
      for (;;) {
        const socket = await reachSurvivor(home, 'process', id);
        if (!socket) return storedExit(id);
        if (!(socket instanceof Socket)) {
          // A runner takes SIGTERM as the request to kill.
          onHello({ pid: socket.programPid, kill: () => signalSurvivor(socket.survivor, 'SIGTERM') });
          await delay(RECHECK_MS);
          continue;
        }
        let exit: ProcessExit | undefined;
        createInterface(socket)
          .on('error', () => {})
          .on('line', (line) => {
            const notice: RunnerNotice = JSON.parse(line);
            if (notice.type === 'hello') onHello({ pid: notice.pid, kill: () => socket.write(`${KILL}\n`) });
            if (notice.type === 'exit') exit = notice;
          });
        await new Promise((resolve) => socket.on('error', () => {}).on('close', resolve));
        if (!exit) continue;
        dropSpareSocket(home, id);
        return exit;
      }
    },
  };
}
