// Decides whether a new worktree is untrusted because it holds code from a fork. An untrusted worktree gets no set-up
// command and no included files, and roam runs no git hook or filter in it. The commits of a fork's pull request stay
// untrusted on any branch, until the owner trusts or merges them. They are marked with refs, so the marks last as long
// as the repository does.

import { ALL_ADAPTERS } from '@roam/agents/adapters/find-adapter';
import { RoamError } from '@roam/protocol/errors';
import type { Git } from '../../host/git/git.ts';
import { Remote } from '../../host/git/remote.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import type { StartingPoint } from './starting-point.ts';
import type { Worktree } from './worktree.ts';

export const UNTRUSTED_REF_PREFIX = 'refs/roam/untrusted/';

/**
 * The names of the files and folders from which agent CLIs read hooks and MCP servers. An agent starts those without
 * asking in any worktree of a repository that it trusts. The names are in lower case, since a file system may ignore
 * case.
 */
const AGENT_SETTINGS = ALL_ADAPTERS.flatMap((adapter) => adapter.projectSettings).map((name) => name.toLowerCase());

/** A link in place of a folder such as `.github` counts too, since it can lead to any of the settings within. */
function isAgentSetting(path: string): boolean {
  const names = `/${path.toLowerCase()}/`;
  return AGENT_SETTINGS.some(
    (setting) => names.includes(`/${setting}/`) || names.endsWith(`/${setting.split('/')[0]}/`),
  );
}

export const UNTRUSTED_NOTE =
  "This worktree has a fork's code, or was started from one that does. So roam skipped the set-up command and the files in .worktreeinclude, and runs no git hooks or filters there. If you trust that code, dispatch the agent with --trust.";

export interface TrustCheck {
  git: Git;
  gitDir: string;
  point: StartingPoint;
  /** The repository's other worktrees. */
  siblings: Worktree[];
  /** True if the owner passed --trust. */
  isTrusted: boolean;
}

/** Whether the worktree would start with commits of a fork that the owner has neither trusted nor merged. */
export function startsFromFork({ git, gitDir, point, siblings, isTrusted }: TrustCheck): Promise<boolean> {
  return withRepoLock(gitDir, async () => {
    // roam 0.1.0 wrote no marks, so its untrusted worktrees are marked here.
    const unmarked = siblings.filter(({ record, isUntrusted }) => isUntrusted && record.isUntrusted === undefined);
    const forkTips = [...unmarked.map(({ record }) => record.start), ...(point.isFork ? [point.start] : [])];
    if (forkTips.length === 0 && (await git.refs(UNTRUSTED_REF_PREFIX)).size === 0) return false;

    const accepted = await findAcceptedTips(git, gitDir, point);
    for (const commit of await findCommitsToMark(git, forkTips, accepted))
      await git.text(['update-ref', UNTRUSTED_REF_PREFIX + commit, commit]);
    for (const worktree of unmarked) worktree.update({ isUntrusted: true });

    const marks = await git.refs(
      `--merged=${point.start}`,
      ...accepted.map((tip) => `--no-merged=${tip}`),
      UNTRUSTED_REF_PREFIX,
    );
    if (isTrusted) for (const ref of marks.keys()) await git.text(['update-ref', '-d', ref]);
    if (isTrusted || (marks.size === 0 && !point.isFork)) return false;
    await refuseAgentSettings(git, point.start, accepted);
    return true;
  });
}

/** The tips whose history the owner has accepted: the default branch, and the base if it is a remote's branch. */
async function findAcceptedTips(git: Git, gitDir: string, point: StartingPoint): Promise<string[]> {
  const defaultBranch = (await (await Remote.of(git, gitDir))?.listLastFetched())?.defaultBranch;
  const refs = (defaultBranch ? [defaultBranch] : ['main', 'master']).flatMap((name) => [
    `refs/heads/${name}`,
    `refs/remotes/${point.remote}/${name}`,
    `refs/remotes/upstream/${name}`,
  ]);
  return [...new Set([...(await git.refs(...refs)).values(), ...(point.followsRemote ? [point.baseCommit] : [])])];
}

/**
 * Among the commits that only `tips` reach, returns the tips and the oldest commits (those with no parent in that set).
 * Any branch that contains one of these commits then contains a mark.
 */
async function findCommitsToMark(git: Git, tips: string[], accepted: string[]): Promise<string[]> {
  if (tips.length === 0) return [];
  const lines = await git.lines(['rev-list', '--ignore-missing', '--parents', ...tips, '--not', ...accepted, '--']);
  const commits = lines.map((line) => line.split(' '));
  const ids = new Set(commits.map(([id]) => id));
  return commits.flatMap(([id = '', ...parents]) =>
    tips.includes(id) || !parents.some((parent) => ids.has(parent)) ? id : [],
  );
}

/** `changed` are the uncommitted paths in an untrusted worktree, which the fork's code may have written. */
export function refuseCopiedAgentSettings(changed: string[], folder: string): void {
  const settings = changed.filter(isAgentSetting);
  if (settings.length === 0) return;
  throw new RoamError(
    'refused',
    "The untrusted worktree has changes to an agent's own settings, which can run any command as soon as the agent starts:",
    {
      cli: `Read them in ${folder}. If you trust them, dispatch it with --trust.`,
      web: `Read them in ${folder}. If you trust them, tick “Trust a fork's code” in Options.`,
    },
    shortenList(settings),
  );
}

async function refuseAgentSettings(git: Git, start: string, accepted: string[]): Promise<void> {
  const mergeBase = (await git.tryText('merge-base', start, ...accepted)) ?? (await git.emptyTree());
  const changed = await git.fields(['diff-tree', '-r', '-z', '--name-only', '--diff-filter=d', mergeBase, start]);
  const settings = changed.filter(isAgentSetting);
  if (settings.length === 0) return;
  throw new RoamError(
    'refused',
    "The fork changes an agent's own settings, which can run any command as soon as the agent starts:",
    {
      cli: `Read them with \`git diff ${mergeBase.slice(0, 12)} ${start.slice(0, 12)}\`. If you trust them, dispatch it with --trust.`,
      web: "Read them in the pull request. If you trust them, tick “Trust a fork's code” in Options.",
    },
    shortenList(settings),
  );
}
