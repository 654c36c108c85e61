import { gitOnGitDir } from './git-access.ts';

/**
 * Copies roam's own refs from the backup's copy of a repository into the repository, which may be a new clone. A ref that
 * exists there only ever moves forward.
 */
export async function restoreRefs(savedGitDir: string, gitDir: string, refs: string[]): Promise<void> {
  const repository = gitOnGitDir(gitDir);
  const [saved, before] = await Promise.all([
    gitOnGitDir(savedGitDir).refs('refs/roam/'),
    repository.refs('refs/roam/'),
  ]);
  const wanted = [...new Set(refs)].filter((ref) => saved.has(ref) && saved.get(ref) !== before.get(ref));
  if (wanted.length === 0) return;
  const fetch = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--stdin'];
  const input = wanted.map((ref) => `${ref}:${ref}\n`).join('');
  // git also fails for each ref that has gone on since the backup, so the outcome is read from the refs.
  const { stderr } = await repository.attempt([...fetch, '--', savedGitDir], { input });
  const after = await repository.refs('refs/roam/');
  if (wanted.some((ref) => !after.has(ref))) throw new Error(stderr.trim().split('\n').at(-1));
}
