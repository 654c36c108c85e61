import { dirname } from 'node:path';
import { currentUmask, withUmask } from '@roam/home/umask';
import { Git } from '@roam/server/host/git/git';

const commandEnvironment = () => withUmask(process.env as Record<string, string>, currentUmask());

/** Runs git in a checkout, as the user. If the checkout's `.git` is missing, git will not use a repository above it. */
export const gitInCheckout = (checkout: string) =>
  new Git(checkout, commandEnvironment(), { GIT_CEILING_DIRECTORIES: dirname(checkout) });

/** Runs git directly on a git folder, or on a worktree's admin folder within one. The checkout need not exist. */
export const gitOnGitDir = (gitDir: string) =>
  new Git(gitDir, commandEnvironment(), { GIT_DIR: gitDir, GIT_WORK_TREE: gitDir });
