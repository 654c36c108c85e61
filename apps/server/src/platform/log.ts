import { appendFileSync, existsSync, renameSync, statSync } from 'node:fs';
import { MIB } from '@roam/protocol/limits';
import pino from 'pino';
import type { Sessions } from '../sessions/session-registry.ts';

const FILE_BYTES = 10 * MIB;
const OLD_FILES = 4;

function rotate(path: string): void {
  for (let number = OLD_FILES; number > 0; number--) {
    const newer = number === 1 ? path : `${path}.${number - 1}`;
    if (existsSync(newer)) renameSync(newer, `${path}.${number}`);
  }
}

/** Lines of JSON. Each is written at once, since the server may be killed; and one that the disk refuses is dropped. */
export function openLog(path: string): pino.Logger {
  let isTorn = false;
  function write(line: string): void {
    try {
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) >= FILE_BYTES) rotate(path);
      appendFileSync(path, isTorn ? `\n${line}` : line, { mode: 0o600 });
      isTorn = false;
    } catch {
      isTorn = true;
    }
  }
  const formatters = { level: (level: string) => ({ level }) };
  return pino({ base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime, formatters }, { write });
}

/** By id alone: a name may come from a prompt. */
export function logSessions(sessions: Sessions, log: pino.Logger): void {
  sessions.on('added', ({ id }) => log.info({ session: id }, 'session made'));
  sessions.on('removed', (id) => log.info({ session: id }, 'session removed'));
  sessions.onEach((session) =>
    session.on('ended', () => {
      const { run, exitCode, stopRequested: stopped } = session.record;
      log.info({ session: session.id, run, exitCode, stopped }, 'session ended');
    }),
  );
}
