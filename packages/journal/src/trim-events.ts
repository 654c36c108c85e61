// Keeps the event log within its size limit, by replacing it with a copy that lacks its oldest events.

import { appendFileSync, renameSync, statSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { KIB, MIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import { readEventSummary } from './event-summary.ts';
import { eventLogPath } from './files.ts';
import { findEventAt, findEventPosition, readFrom, scanEvents } from './reader.ts';
import { encodeEvent, encodeRecord, TRIMMED_EVENT_LOG_VERSION } from './records.ts';

export interface EventLogLimits {
  /** The newest events always stay, up to this size. The log is trimmed when it has twice as much. */
  keptBytes: number;
  /** The same, for events that no server has read yet. */
  keptUnreadBytes: number;
  /** How many of the older starts and exits stay, for the replay timeline. */
  keptStartsAndExits: number;
}

export const EVENT_LOG_LIMITS: EventLogLimits = {
  keptBytes: 8 * MIB,
  keptUnreadBytes: 64 * MIB,
  keptStartsAndExits: 10_000,
};

const COPY_BYTES = 256 * KIB;

/** Returns the position from which the whole log stays, or undefined if too little would be dropped. */
function chooseCut(folder: string, size: number, { keptBytes, keptUnreadBytes }: EventLogLimits): number | undefined {
  if (size < 2 * keptBytes) return undefined;
  const firstUnread = findEventPosition(folder, readEventSummary(folder)?.lastEvent ?? 0);
  const forcedCut = size < 2 * keptUnreadBytes ? 0 : size - keptUnreadBytes;
  const cut = Math.min(Math.max(firstUnread, forcedCut), size - keptBytes);
  return cut >= keptBytes ? cut : undefined;
}

/**
 * Trims the log if that is due, in small steps, so that typing is not delayed. `mayReplace` is asked just before the
 * file is replaced, and `onReplaced` is called just after, with no pause in which an event could be appended.
 */
export async function trimEventLog(
  folder: string,
  limits: EventLogLimits,
  writer: { mayReplace(): boolean; onReplaced(): void },
): Promise<void> {
  const path = eventLogPath(folder);
  const { size, ino } = statSync(path);
  const cut = chooseCut(folder, size, limits);
  const firstKept = cut === undefined ? undefined : findEventAt(folder, cut);
  if (!firstKept) return;

  let startsAndExits: SessionEvent[] = [];
  for (const batch of scanEvents(folder)) {
    const dropped = batch.filter(({ number }) => number < firstKept.number);
    const found = dropped.filter(({ type }) => type === 'start' || type === 'exit');
    startsAndExits = [...startsAndExits, ...found].slice(-limits.keptStartsAndExits);
    if (dropped.length < batch.length) break;
    await setImmediate();
  }

  const partial = join(folder, 'events.partial');
  const copy = await open(partial, 'w', 0o600);
  try {
    const header = encodeRecord({ type: 'event-log', version: TRIMMED_EVENT_LOG_VERSION, offset: 0, time: Date.now() });
    await copy.writeFile(Buffer.concat([header, ...startsAndExits.map(encodeEvent)]));
    for (let from = firstKept.position; from < size; from += COPY_BYTES)
      await copy.writeFile(readFrom(path, from, Math.min(COPY_BYTES, size - from)));
    await copy.datasync();

    if (!writer.mayReplace() || statSync(path).ino !== ino) return;
    appendFileSync(partial, readFrom(path, size));
    renameSync(partial, path);
    writer.onReplaced();
    await copy.datasync();
  } finally {
    await copy.close();
    await rm(partial, { force: true });
  }
}
