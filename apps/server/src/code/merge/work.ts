import { RoamError, type Wording } from '@roam/protocol/errors';
import type { Changes } from '@roam/protocol/repos';
import { pluralize } from '@roam/protocol/work-text';
import { quote } from 'shlex';
import type { Git } from '../../host/git/git.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { Worktree } from '../worktrees/worktree.ts';

/** The state of a session's work at the moment when the user commits, pushes or merges it. */
export interface Work {
  session: ManagedSession;
  worktree: Worktree;
  git: Git;
  head: string | undefined;
  changes: Changes;
  /** The first line of what the agent was asked to do. */
  task: string;
}

export const notReady = (cause: string, remedy: Wording, details?: string[]) =>
  new RoamError('not-ready', cause, remedy, details);

export const uncommittedError = ({ session, changes }: Work) =>
  notReady(`"${session.name}" has ${pluralize(changes.counts.uncommitted, 'uncommitted file')}.`, {
    cli: `Use \`roam commit ${quote(session.name)}\` first.`,
    web: 'Commit first.',
  });

/** Returns the session's last commit. Throws if the session has no commits to push or merge. */
export function requireTip(work: Work): string {
  const { session, worktree, head, changes } = work;
  if (head && changes.counts.commits > 0) return head;
  if (changes.counts.uncommitted > 0) throw uncommittedError(work);
  const cause = worktree.record.seen?.isMerged
    ? `The work of "${session.name}" is merged already.`
    : `"${session.name}" has no changes.`;
  throw notReady(cause, {
    cli: `\`roam rm ${quote(session.name)}\` removes it.`,
    web: 'Give it another task, or choose Remove in its menu.',
  });
}

/** Returns a sentence for a summary, which says how many uncommitted files were left out, or '' if none were. */
export const describeLeftOutFiles = ({ changes: { counts } }: Work) =>
  counts.uncommitted > 0 ? ` It leaves out ${pluralize(counts.uncommitted, 'uncommitted file')}.` : '';
