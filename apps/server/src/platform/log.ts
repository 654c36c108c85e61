import { appendFileSync, existsSync, renameSync, statSync } from 'node:fs';
import { MIB } from '@roam/protocol/limits';
import pino from 'pino';

const MAX_FILE_BYTES = 10 * MIB;
const MAX_OLD_FILES = 4;

export type Logger = pino.Logger;

/** Takes an error that no request is waiting for. The usual handler writes it to the log. */
export type OnError = (error: unknown) => void;

function rotate(path: string): void {
  for (let number = MAX_OLD_FILES; number > 0; number--) {
    const newer = number === 1 ? path : `${path}.${number - 1}`;
    if (existsSync(newer)) renameSync(newer, `${path}.${number}`);
  }
}

/** Logs lines of JSON. Each line is written at once, since the server may be killed. A line that fails to write is dropped. */
export function openLog(path: string): Logger {
  // A write that failed may have left half a line, so the next line starts with a line break.
  let lastWriteFailed = false;
  function write(line: string): void {
    try {
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) >= MAX_FILE_BYTES) rotate(path);
      appendFileSync(path, lastWriteFailed ? `\n${line}` : line, { mode: 0o600 });
      lastWriteFailed = false;
    } catch {
      lastWriteFailed = true;
    }
  }
  const formatters = { level: (level: string) => ({ level }) };
  return pino({ base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime, formatters }, { write });
}
