import { existsSync, readdirSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Git } from '../../host/git/git.ts';
import type { Variables } from '../../host/git/program.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';
import { readPathFile, type Worktree } from './worktree.ts';

/**
 * Checks a worktree out again if someone deleted its folder, from its index if git still has that, or else from its
 * branch.
 */
export async function restoreIfDeleted(worktree: Worktree, env: Variables): Promise<void> {
  const { path, gitDir, adminDir, branch, isOwn } = worktree.record;
  const hasFiles = () => existsSync(path) && readdirSync(path).length > 0;
  if (!isOwn || worktree.isForgotten || hasFiles() || !existsSync(gitDir)) return;
  await withRepoLock(gitDir, async () => {
    if (hasFiles()) return;
    if (readPathFile(join(adminDir, 'gitdir')) === join(path, '.git')) {
      await mkdir(path, { recursive: true });
      await writeFile(join(path, '.git'), `gitdir: ${adminDir}\n`);
      await new Git(path, env)
        .guardedIf(worktree.isUntrusted)
        .text(['checkout-index', '--all', '--index'], { action: `check ${path} out again` });
    } else if (
      branch &&
      (
        await worktree
          .sharedGit(env)
          .guardedIf(worktree.isUntrusted)
          .attempt(['worktree', 'add', '--quiet', '--', path, branch])
      ).code === 0
    ) {
      worktree.update({ adminDir: await new Git(path, env).text(['rev-parse', '--absolute-git-dir']) });
    }
  });
}
