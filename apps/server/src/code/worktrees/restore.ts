import { existsSync, readdirSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Git } from '../../host/git/git.ts';
import type { Variables } from '../../host/git/program.ts';
import { inTurnAt } from '../../host/git/turns.ts';
import { pathIn, type Worktree } from './worktree.ts';

/** Checks a worktree out again if someone deleted its folder, with all that git still has of it. */
export async function restoreIfDeleted(worktree: Worktree, env: Variables): Promise<void> {
  const { path, gitDir, adminDir, branch, isOwn } = worktree.record;
  const isThere = () => existsSync(path) && readdirSync(path).length > 0;
  if (!isOwn || worktree.isForgotten || isThere() || !existsSync(gitDir)) return;
  await inTurnAt(gitDir, async () => {
    if (isThere()) return;
    if (pathIn(join(adminDir, 'gitdir')) === join(path, '.git')) {
      await mkdir(path, { recursive: true });
      await writeFile(join(path, '.git'), `gitdir: ${adminDir}\n`);
      await new Git(path, env)
        .guarded(worktree.isUntrusted)
        .text(['checkout-index', '--all', '--index'], { deed: `check ${path} out again` });
    } else if (
      branch &&
      (
        await worktree
          .shared(env)
          .guarded(worktree.isUntrusted)
          .attempt(['worktree', 'add', '--quiet', '--', path, branch])
      ).code === 0
    ) {
      worktree.update({ adminDir: await new Git(path, env).text(['rev-parse', '--absolute-git-dir']) });
    }
  });
}
