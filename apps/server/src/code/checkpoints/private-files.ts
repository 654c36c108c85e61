// git's objects do not keep their files' permissions. So a checkpoint could show a private file to other users of the machine.

import { realpath, stat } from 'node:fs/promises';
import { readUmask } from '@roam/home/umask';
import type { Git } from '../../host/git/git.ts';
import { foldersAbove } from './format.ts';
import type { SelectedFile } from './select-files.ts';

const READABLE_BY_OTHERS = 0o044;

async function canOthersEnter(folder: string): Promise<boolean> {
  const { mode, gid, uid } = await stat(folder);
  // By convention, a group that has its owner's number has no other member.
  return (mode & 0o001) !== 0 || ((mode & 0o010) !== 0 && gid !== uid);
}

/** Returns the files that someone who may not read them could read in the repository. */
export async function findExposed(git: Git, files: SelectedFile[]): Promise<string[]> {
  const objectReaders = READABLE_BY_OTHERS & ~readUmask(git.env);
  const hidden = files.filter(({ stats }) => stats.isFile() && (objectReaders & ~stats.mode) !== 0);
  if (hidden.length === 0) return [];
  const objects = await realpath(await git.pathOf('objects'));
  const isOpen = await Promise.all([...foldersAbove(objects).filter(Boolean), objects].map(canOthersEnter));
  return isOpen.every(Boolean) ? hidden.map(({ path }) => path) : [];
}
