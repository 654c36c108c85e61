import { dirname } from 'node:path';
import { ownUmask, withUmask } from '@roam/home/umask';
import { Git } from '@roam/server/host/git/git';

const commandEnvironment = () => withUmask(process.env as Record<string, string>, ownUmask());

/** git in a checkout, as the person who runs the command. A checkout that has lost its link is not taken for the one above. */
export const gitIn = (checkout: string) =>
  new Git(checkout, commandEnvironment(), { GIT_CEILING_DIRECTORIES: dirname(checkout) });

/** git on a repository's folder or a worktree's folder within that, whether or not the checkout exists. */
export const gitOn = (gitDir: string) =>
  new Git(gitDir, commandEnvironment(), { GIT_DIR: gitDir, GIT_WORK_TREE: gitDir });
