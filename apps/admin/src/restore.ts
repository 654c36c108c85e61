// `roam restore`. It unpacks and checks the backup in a staging folder, swaps the files into the home, and then repairs
// worktrees and conversations.

import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { AdminTasks } from '@roam/home/admin';
import { createHome, findHome, type Home } from '@roam/home/home';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { findDetached } from '@roam/server/host/holders/detached';
import {
  BEFORE_RESTORE_PREFIX,
  restoreMarkerFile,
  restoreStagingFolder,
} from '@roam/server/ops/recovery/unfinished-restore';
import { databaseFiles } from '@roam/server/platform/database/damage';
import { lockHome } from '@roam/server/platform/database/home-lock';
import { isWithin } from '@roam/server/platform/folders';
import { CONVERSATION_EXPORTS, CONVERSATIONS } from './archive.ts';
import { clonesWithLaterCommits, copyCurrentRows, pathsInUse } from './keep-current.ts';
import { applyMoves } from './relocate.ts';
import { restoreConversations } from './restore-conversations.ts';
import { relinkMovedAside, restoreWorktrees } from './restore-worktrees.ts';
import { applyWhatHappenedSince } from './since-backup.ts';
import { type Staged, stage, withDatabase } from './stage.ts';
import { withTemporary } from './temporary.ts';

const exists = (path: string) => lstatSync(path, { throwIfNoEntry: false }) !== undefined;
const listFolder = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

function lockOrRefuse(home: Home) {
  try {
    return lockHome(home);
  } catch (error) {
    if (errorCode(error) !== 'already-running') throw error;
    throw new RoamError('already-running', 'The server is running.', 'Run `roam down` first. Sessions keep running.');
  }
}

function checkReplaceable(home: Home): void {
  if ([home.sessions, home.clones, home.worktrees].flatMap(listFolder).length === 0) return;
  throw new RoamError(
    'refused',
    `${home.root} has sessions or repositories.`,
    '`--force` moves them aside, except for those that are running; or set ROAM_HOME to a new folder.',
  );
}

/** Swaps the staged files into the home, except at the `kept` paths. Nothing is deleted: old files are moved to `aside`. */
function swapIn(home: Home, staging: string, aside: string, kept: string[]): void {
  const within = (root: string, path: string) => join(root, relative(home.root, path));
  function move(from: string, to: string): void {
    if (!exists(from)) return;
    mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
    renameSync(from, to);
  }
  function replace(path: string): void {
    const staged = within(staging, path);
    if (kept.includes(path)) return;
    if (kept.some((other) => isWithin(other, path))) {
      for (const name of new Set([...listFolder(path), ...listFolder(staged)])) replace(join(path, name));
      return;
    }
    move(path, within(aside, path));
    move(staged, path);
  }

  const isStaged = (path: string) => exists(within(staging, path));
  // If the backup has no clones or worktrees, the current ones stay, because its sessions may work in them.
  const work = [home.clones, home.worktrees].some(isStaged) ? [home.clones, home.worktrees] : [];
  const settings = isStaged(home.config) ? [home.config] : [];
  for (const path of [...databaseFiles(home.database), home.sessions, home.processes, ...settings, ...work])
    replace(path);
  // The backup's trash and waiting uploads are merged into the current ones.
  for (const folder of [home.trash, home.uploads])
    for (const name of listFolder(within(staging, folder))) replace(join(folder, name));
}

async function putInPlace(home: Home, staged: Staged): Promise<string[]> {
  const { folder: staging, manifest, moves } = staged;
  const running = (await findDetached(home)).filter(({ program }) => program);
  const laterClones = await clonesWithLaterCommits(home, staging);
  const kept = [...pathsInUse(home, running), ...laterClones];
  const restoredPath = join(staging, relative(home.root, home.database));
  const sinceBackup = await applyWhatHappenedSince(home, restoredPath, running);
  await copyCurrentRows(home, restoredPath, running, kept);

  const aside = join(home.root, BEFORE_RESTORE_PREFIX + new Date().toISOString().replace(/\D/g, ''));
  writeFileSync(restoreMarkerFile(home), '', { mode: 0o600, flush: true });
  swapIn(home, staging, aside, kept);
  await relinkMovedAside(home, aside);
  const conversations = manifest.conversations.map((path, index) => ({
    from: join(staging, CONVERSATIONS, `${index}`),
    to: applyMoves(path, moves),
  }));
  const notes = await withDatabase(home.database, async (database) => [
    ...(await restoreWorktrees(home, database, staged, aside, kept)),
    ...(await restoreConversations(database, conversations, join(staging, CONVERSATION_EXPORTS))),
  ]);
  rmSync(restoreMarkerFile(home));

  return [
    ...(existsSync(aside) ? [`The files that were replaced are now in ${aside}.`] : []),
    ...(running.length > 0
      ? [`These running sessions and processes were left untouched: ${running.map(({ id }) => id).join(', ')}.`]
      : []),
    ...laterClones.map((path) => `${path} has commits from after the backup, so it stays as it is.`),
    ...notes,
    ...sinceBackup,
    ...(staged.originalLocation
      ? [
          `The restored agents are stopped, because the originals may still be running ${staged.originalLocation}. \`roam respawn --all\` resumes them.`,
        ]
      : []),
  ];
}

export const restore: AdminTasks['restore'] = async (givenHome, from, { force }) => {
  createHome(givenHome);
  // git and the database store real paths, so symbolic links in the home's path are resolved.
  const home = findHome({ ROAM_HOME: await realpath(givenHome.root) });
  const lock = lockOrRefuse(home);
  const staging = restoreStagingFolder(home);
  try {
    if (!force) checkReplaceable(home);
    rmSync(staging, { recursive: true, force: true });
    return await withTemporary(staging, async () => {
      mkdirSync(staging, { mode: 0o700 });
      const staged = await stage(home, from, staging);
      const notes = await putInPlace(home, staged);
      const files = staged.names.filter((name) => name.includes('/')).length;
      const { sessionCount: sessions, manifest, originalLocation } = staged;
      return { sessions, files, createdAt: manifest.createdAt, notes, resumes: originalLocation === undefined };
    });
  } finally {
    lock.release();
  }
};
