// Holders and runners as the system's process table shows them. This finds them whichever of roam's files is lost.

import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { findHome, type Home } from '@roam/home/home';
import { platform } from '@roam/home/platform/current';
import { type ProcessEntry, readProcessTable } from '@roam/home/process-table';
import { realFolder } from '../folders.ts';

export type SurvivorKind = 'session' | 'process';

/** A living holder (of a session) or runner (of a background process). */
export interface Survivor {
  kind: SurvivorKind;
  id: string;
  pid: number;
  /** Nothing before the program has started, and after it has ended. */
  program: ProcessEntry | undefined;
}

const KINDS: Record<string, SurvivorKind | undefined> = { 'holder.cjs': 'session', 'runner.cjs': 'process' };

/** A copy of a home has the same ids, so the folder that it runs in decides. If that is gone, its program's ROAM_HOME does. */
async function isOfHome(home: Home, { pid, program }: Survivor): Promise<boolean> {
  const root = realFolder(home.root);
  const folder = (await platform.workingFolder(pid))?.replace(/ \(deleted\)$/, '');
  if (folder === undefined) return false;
  const itsRoot = dirname(dirname(folder));
  if (itsRoot === root) return true;
  const isInAnotherHome = dirname(itsRoot) !== root && existsSync(findHome({ ROAM_HOME: itsRoot }).database);
  return !isInAnotherHome && program?.home !== undefined && realFolder(program.home) === root;
}

/** All of this home's, or only the one with this id. */
export async function findSurvivors(home: Home, onlyId?: string): Promise<Survivor[]> {
  const table = await readProcessTable();
  const found: Survivor[] = [];
  for (const { pid, command } of table) {
    const [script = '', id = ''] = command.slice(-2);
    const kind = KINDS[basename(script)];
    // The shell that starts one has the same arguments for a moment.
    if (!kind || command[0] === '/bin/sh' || id !== (onlyId ?? id) || !/^\w+$/.test(id)) continue;
    const survivor = { kind, id, pid, program: table.find(({ parent }) => parent === pid) };
    if (await isOfHome(home, survivor)) found.push(survivor);
  }
  return found;
}

export function signalSurvivor({ pid }: Survivor, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended.
  }
}
