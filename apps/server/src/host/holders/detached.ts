// Finds holders and runners in the system's process table. That works even if all of roam's files are lost.

import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { findHome, type Home } from '@roam/home/home';
import { platform } from '@roam/home/platform/current';
import { type ProcessEntry, readProcessTable } from '@roam/home/process-table';
import { realFolder } from '../../platform/folders.ts';

/** A holder belongs to a session, and a runner to a background process. */
export type DetachedKind = 'session' | 'process';

/** A running holder or runner. Both are detached from the server, and keep running when it stops. */
export interface DetachedProcess {
  kind: DetachedKind;
  id: string;
  pid: number;
  /** The program that it runs. This is undefined before the program starts, and after it ends. */
  program: ProcessEntry | undefined;
}

const KINDS: Record<string, DetachedKind | undefined> = { 'holder.cjs': 'session', 'runner.cjs': 'process' };

/**
 * A copy of a home has the same ids as the original, so the process's working folder decides which home it belongs to.
 * If that folder is no longer in any home, the ROAM_HOME of its program decides.
 */
async function belongsTo(home: Home, { pid, program }: DetachedProcess): Promise<boolean> {
  const root = realFolder(home.root);
  const folder = (await platform.workingFolder(pid))?.replace(/ \(deleted\)$/, '');
  if (folder === undefined) return false;
  const processRoot = dirname(dirname(folder));
  if (processRoot === root) return true;
  const isInAnotherHome = dirname(processRoot) !== root && existsSync(findHome({ ROAM_HOME: processRoot }).database);
  return !isInAnotherHome && program?.home !== undefined && realFolder(program.home) === root;
}

/** Returns all holders and runners of this home, or only the one with `onlyId`. */
export async function findDetached(home: Home, onlyId?: string): Promise<DetachedProcess[]> {
  const table = await readProcessTable();
  const found: DetachedProcess[] = [];
  for (const { pid, command } of table) {
    const [script = '', id = ''] = command.slice(-2);
    const kind = KINDS[basename(script)];
    // The shell that starts a holder or runner briefly has the same arguments.
    if (!kind || command[0] === '/bin/sh' || id !== (onlyId ?? id) || !/^\w+$/.test(id)) continue;
    const detached = { kind, id, pid, program: table.find(({ parent }) => parent === pid) };
    if (await belongsTo(home, detached)) found.push(detached);
  }
  return found;
}

export function signalDetached({ pid }: DetachedProcess, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // The process has just exited.
  }
}
