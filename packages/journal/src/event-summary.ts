// The server saves what it has concluded from the event log so far, so that it never has to read those events again.
// The holder looks only at `lastEvent`, to learn which events it may drop.

import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface EventSummary {
  /** The number of the last event that the summary covers. */
  lastEvent: number;
}

const summaryPath = (folder: string) => join(folder, 'summary.json');

/** Returns undefined if the file is missing or damaged. */
export function readEventSummary(folder: string): EventSummary | undefined {
  try {
    const summary = JSON.parse(readFileSync(summaryPath(folder), 'utf8'));
    return Number.isSafeInteger(summary.lastEvent) ? summary : undefined;
  } catch {
    return undefined;
  }
}

export function writeEventSummary(folder: string, summary: EventSummary): void {
  const partial = join(folder, 'summary.partial');
  try {
    writeFileSync(partial, JSON.stringify(summary), { mode: 0o600 });
    renameSync(partial, summaryPath(folder));
  } finally {
    rmSync(partial, { force: true });
  }
}
