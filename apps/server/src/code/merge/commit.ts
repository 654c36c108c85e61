import { RoamError } from '@roam/protocol/errors';
import { pluralize } from '@roam/protocol/work-text';
import { quote } from 'shlex';
import type { Git } from '../../host/git/git.ts';
import { isFilterDisabled } from '../../host/git/untrusted.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import { findUncommitted, isInConflict } from '../worktrees/uncommitted.ts';
import { notReady, type Work } from './work.ts';

/** Commits all changes as the user. The user's git hooks run, unless the worktree is untrusted. */
export async function commitAll(
  { session, worktree, git, changes, task }: Work,
  message: string | undefined,
): Promise<string> {
  const inShell = (remedy: (shell: string) => string) => ({
    cli: remedy(`\`roam shell ${quote(session.name)}\``),
    web: remedy('a shell (“Open a shell here” in its menu)'),
  });
  const { files, untrackedRepos, submodules } = await findUncommitted(git);
  const unmerged = files.filter(({ status }) => isInConflict(status)).map(({ path }) => path);
  if (unmerged.length > 0) {
    throw new RoamError(
      'conflicts',
      'These files have conflicts that are not resolved:',
      inShell((shell) => `Resolve them in ${shell}, or ask the agent to.`),
      shortenList(unmerged),
    );
  }
  // git would commit only a pointer to each nested repository, and no clone could follow that pointer.
  if (untrackedRepos.length > 0)
    throw notReady(
      'These folders are repositories of their own:',
      inShell((shell) => `Ignore them, or make them submodules, in ${shell}.`),
      shortenList(untrackedRepos),
    );
  const dirty: string[] = [];
  for (const path of submodules)
    if (await git.in(`${git.folder}/${path}`).text(['status', '--porcelain'])) dirty.push(path);
  if (dirty.length > 0)
    throw notReady(
      'These submodules have changes of their own:',
      inShell((shell) => `Commit those first, in ${shell}.`),
      dirty,
    );
  if (changes.counts.uncommitted === 0 && !(await git.commitOf('MERGE_HEAD')))
    throw notReady(`"${session.name}" has nothing to commit.`, {
      cli: `\`roam diff ${quote(session.name)}\` shows its work.`,
      web: 'Refresh to see its work.',
    });

  const unfiltered = worktree.isUntrusted ? await findFilesWithFilter(git, files) : [];
  if (unfiltered.length > 0)
    throw notReady(
      "These files need a git filter, and roam runs none on a fork's code:",
      inShell((shell) => `Commit them yourself, in ${shell}.`),
      shortenList(unfiltered),
    );

  await git.text(['add', '--all', '--sparse'], { action: 'stage the changes' });
  // `--cleanup=whitespace` keeps lines that start with #. In this message they are headings or issue numbers, not
  // comments.
  await git.text(['commit', '--quiet', '--cleanup=whitespace', '--file=-'], {
    input: message ?? task,
    action: 'commit',
  });
  const made = await git.text(['log', '-1', '--no-show-signature', '--format=%h %s']);
  const skipped = worktree.isUntrusted ? " (without hooks, as the worktree has a fork's code)" : '';
  return `Committed ${pluralize(changes.counts.uncommitted, 'file')}${skipped}: ${made}`;
}

/**
 * Finds the files whose git filter is disabled in an untrusted worktree. A filter may encrypt a file or strip secrets
 * from it, so these files must not be committed without it.
 */
async function findFilesWithFilter(git: Git, files: { path: string }[]): Promise<string[]> {
  const input = files.map(({ path }) => `${path}\0`).join('');
  const answers = await git.text(['check-attr', '-z', '--stdin', 'filter'], { input });
  return [...answers.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)].flatMap(([, path = '', filter = '']) =>
    !['unspecified', 'unset', 'set'].includes(filter) && isFilterDisabled(filter) ? path : [],
  );
}
