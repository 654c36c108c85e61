import { RoamError } from '@roam/protocol/errors';
import { pluralize } from '@roam/protocol/work-text';
import type { Git } from '../../host/git/git.ts';
import { isTurnedOff } from '../../host/git/untrusted.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import { findUncommitted, isInConflict } from '../worktrees/uncommitted.ts';
import { notReady, type Work } from './work.ts';

/** Commits everything as the user, with their hooks unless the worktree is untrusted. */
export async function commitAll(
  { session, worktree, git, changes, task }: Work,
  message: string | undefined,
): Promise<string> {
  const shell = `\`roam shell ${session.id}\``;
  const { files, strays, submodules } = await findUncommitted(git);
  const unmerged = files.filter(({ status }) => isInConflict(status)).map(({ path }) => path);
  if (unmerged.length > 0) {
    throw new RoamError(
      'conflicts',
      'These files have conflicts that are not resolved:',
      `Resolve them in ${shell}, or ask the agent to.`,
      shortenList(unmerged),
    );
  }
  // git would commit a mere pointer to each, which no clone could follow.
  if (strays.length > 0)
    throw notReady(
      'These folders are repositories of their own:',
      `Ignore them, or make them submodules, in ${shell}.`,
      shortenList(strays),
    );
  const dirty: string[] = [];
  for (const path of submodules)
    if (await git.in(`${git.folder}/${path}`).text(['status', '--porcelain'])) dirty.push(path);
  if (dirty.length > 0)
    throw notReady('These submodules have changes of their own:', `Commit those first, in ${shell}.`, dirty);
  if (changes.counts.uncommitted === 0 && !(await git.commitOf('MERGE_HEAD')))
    throw notReady(`"${session.name}" has nothing to commit.`, `\`roam diff ${session.id}\` shows its work.`);

  const unfiltered = worktree.isUntrusted ? await needingAFilter(git, files) : [];
  if (unfiltered.length > 0)
    throw notReady(
      "These files need a git filter, and roam runs none on a fork's code:",
      `Commit them yourself, in ${shell}.`,
      shortenList(unfiltered),
    );

  await git.text(['add', '--all', '--sparse'], { deed: 'stage the changes' });
  // A line that starts with # is a heading or an issue's number here, and no comment.
  await git.text(['commit', '--quiet', '--cleanup=whitespace', '--file=-'], { input: message ?? task, deed: 'commit' });
  const made = await git.text(['log', '-1', '--no-show-signature', '--format=%h %s']);
  const skipped = worktree.isUntrusted ? " (without hooks, as it has a fork's code)" : '';
  return `Committed ${pluralize(changes.counts.uncommitted, 'file')}${skipped}: ${made}`;
}

/** A filter may be there to encrypt a file or to strip secrets from it, so no commit may skip one. */
async function needingAFilter(git: Git, files: { path: string }[]): Promise<string[]> {
  const input = files.map(({ path }) => `${path}\0`).join('');
  const answers = await git.text(['check-attr', '-z', '--stdin', 'filter'], { input });
  return [...answers.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)].flatMap(([, path = '', filter = '']) =>
    !['unspecified', 'unset', 'set'].includes(filter) && isTurnedOff(filter) ? path : [],
  );
}
