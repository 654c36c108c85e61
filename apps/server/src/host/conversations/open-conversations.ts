// Finds the processes that have an agent CLI's conversations open.

import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { OpenSigns } from '@roam/agents/adapter-api/open-signs';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { isAgentCommand } from '@roam/agents/agent-command';
import type { Profile } from '@roam/agents/profile/schema';
import { resolveProfile } from '@roam/agents/profiles';
import { platform } from '@roam/home/platform/current';
import { type ProcessEntry, readProcessTable } from '@roam/home/process-table';
import { glob } from 'tinyglobby';
import { realFolder } from '../../platform/folders.ts';
import type { StorePlace } from './database.ts';

/** The system's clock may have been corrected since a process started. */
const CLOCK_ALLOWANCE_MS = 1000;

/** The process that has a conversation open. */
export interface Opener {
  process: ProcessEntry;
  /** False if the CLI does not record this, and the process only could have the conversation. */
  isCertain: boolean;
  /** Set if the process is the CLI's background service. */
  service?: OpenSigns['service'];
}

interface Conversation {
  id: string;
  cwd: string;
  updatedAt: string;
  isInTurn?: boolean;
}

type ProcessesById = Map<string, ProcessEntry>;

const startedBy = ({ started }: ProcessEntry, time: number) => platform.startTime(started) <= time + CLOCK_ALLOWANCE_MS;

async function findByPidFiles(files: NonNullable<OpenSigns['pidFiles']>, folder: string, processes: ProcessEntry[]) {
  const found: ProcessesById = new Map();
  for (const path of await glob(files.pattern, { cwd: folder, absolute: true })) {
    // The file disappears when its process ends.
    const [text, stats] = await Promise.all([readFile(path, 'utf8'), stat(path)]).catch(() => []);
    const named = text === undefined ? undefined : files.read(path, text);
    const process = processes.find(({ pid }) => pid === named?.pid);
    // A crash leaves the file behind, and a later process may get the same pid.
    if (named && stats && process && startedBy(process, stats.mtimeMs)) found.set(named.id, process);
  }
  return found;
}

async function findByLockFiles(pattern: RegExp, processes: ProcessEntry[]) {
  const found: ProcessesById = new Map();
  for (const process of processes) {
    const ids = (await platform.openFiles(process.pid)).flatMap((path) => pattern.exec(path)?.[1] ?? []);
    for (const id of ids) found.set(id, process);
  }
  return found;
}

/** A process may have a conversation if it works in that folder, and was already running when the conversation changed. */
async function findByFolder(conversations: Conversation[], processes: ProcessEntry[], service?: ProcessEntry) {
  const folders = await Promise.all(processes.map(({ pid }) => platform.workingFolder(pid)));
  const found: ProcessesById = new Map();
  for (const { id, cwd, updatedAt, isInTurn } of conversations) {
    const folder = realFolder(cwd);
    const inFolder = processes.find((one, index) => folders[index] === folder && startedBy(one, Date.parse(updatedAt)));
    const process = inFolder ?? (isInTurn ? service : undefined);
    if (process) found.set(id, process);
  }
  return found;
}

/**
 * Returns the openers by conversation id. `isDispatched` says whether a process belongs to a dispatched agent: roam knows
 * the conversation of such a process, and so does not guess.
 */
export async function findOpeners(
  profile: Profile,
  conversations: Conversation[],
  { env, cwd }: StorePlace,
  isDispatched: (process: ProcessEntry) => boolean,
): Promise<Map<string, Opener>> {
  const adapter = findAdapter(profile);
  if (!adapter || !profile.hooks || conversations.length === 0) return new Map();
  const { pidFiles, lockFile, service } = adapter.openSigns ?? {};
  const isService = ({ command }: ProcessEntry) => command.some((arg) => service?.argument.test(arg));
  const all = await readProcessTable();
  // A profile may run a wrapper, though the user starts the CLI by its usual name.
  const profiles = [profile, resolveProfile(profile.hooks, undefined)];
  const ofCli = all.filter(({ command }) => isAgentCommand(command, profiles));

  let found: ProcessesById;
  if (pidFiles) {
    found = await findByPidFiles(pidFiles, resolve(cwd, adapter.conversations.folder(env)), all);
  } else if (lockFile) {
    found = await findByLockFiles(lockFile, ofCli);
  } else {
    const byHand = ofCli.filter((process) => !isService(process) && !isDispatched(process));
    found = await findByFolder(conversations, byHand, ofCli.find(isService));
  }
  const isCertain = (pidFiles ?? lockFile) !== undefined;
  return new Map(
    [...found].map(([id, process]) => [id, { process, isCertain, service: isService(process) ? service : undefined }]),
  );
}
