// Decides whether a new worktree holds a stranger's code. Such a worktree gets no set-up command and no included
// files, and roam's git runs no hook or filter in it.
//
// The commits of a fork's pull request stay untrusted on whatever branch they turn up, until the owner trusts or merges
// them. Refs mark them, so the knowledge lasts as long as the repository does.

import { RoamError } from '@roam/protocol/errors';
import type { Git } from '../../host/git/git.ts';
import { Remote } from '../../host/git/remote.ts';
import { inTurnAt } from '../../host/git/turns.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import type { StartingPoint } from './starting-point.ts';
import type { Worktree } from './worktree.ts';

const MARKS = 'refs/roam/untrusted/';

/** Agents take hooks and MCP servers from these, and start them unasked in a worktree of a repository they trust. */
const AGENT_SETTINGS = /(^|\/)(\.claude|\.codex|\.gemini|\.mcp\.json)(\/|$)/i;

export const UNTRUSTED_NOTE =
  "It has a fork's code, or was started from a worktree that has, so it got no set-up command and no included files, and roam runs no git hooks or filters there. If you trust that code, dispatch it with --trust.";

export interface TrustQuestion {
  git: Git;
  gitDir: string;
  point: StartingPoint;
  /** The repository's other worktrees. */
  siblings: Worktree[];
  /** The owner said --trust. */
  isTrusted: boolean;
}

/** Whether the worktree would start with commits of a fork that the owner has neither trusted nor merged. */
export function startsFromFork({ git, gitDir, point, siblings, isTrusted }: TrustQuestion): Promise<boolean> {
  return inTurnAt(gitDir, async () => {
    // Worktrees that 0.1.0 made have no marks.
    const unmarked = siblings.filter(({ record, isUntrusted }) => isUntrusted && record.isUntrusted === undefined);
    const forkTips = [...unmarked.map(({ record }) => record.start), ...(point.isFork ? [point.start] : [])];
    if (forkTips.length === 0 && (await git.refs(MARKS)).size === 0) return false;

    const accepted = await acceptedTips(git, gitDir, point);
    for (const commit of await commitsToMark(git, forkTips, accepted))
      await git.text(['update-ref', MARKS + commit, commit]);
    for (const worktree of unmarked) worktree.update({ isUntrusted: true });

    const marks = await git.refs(`--merged=${point.start}`, ...accepted.map((tip) => `--no-merged=${tip}`), MARKS);
    if (isTrusted) for (const ref of marks.keys()) await git.text(['update-ref', '-d', ref]);
    if (isTrusted || (marks.size === 0 && !point.isFork)) return false;
    await refuseAgentSettings(git, point.start, accepted);
    return true;
  });
}

/** The tips whose history the owner has accepted: the default branch, and the base if it is a remote's branch. */
async function acceptedTips(git: Git, gitDir: string, point: StartingPoint): Promise<string[]> {
  const usual = (await (await Remote.of(git, gitDir))?.lastSeen())?.defaultBranch;
  const refs = (usual ? [usual] : ['main', 'master']).flatMap((name) => [
    `refs/heads/${name}`,
    `refs/remotes/${point.remote}/${name}`,
    `refs/remotes/upstream/${name}`,
  ]);
  return [...new Set([...(await git.refs(...refs)).values(), ...(point.followsRemote ? [point.baseCommit] : [])])];
}

/** Of the commits that only `tips` reach, the tips themselves and the first ones, which have no parent among the rest. */
async function commitsToMark(git: Git, tips: string[], accepted: string[]): Promise<string[]> {
  if (tips.length === 0) return [];
  const lines = await git.lines(['rev-list', '--ignore-missing', '--parents', ...tips, '--not', ...accepted, '--']);
  const commits = lines.map((line) => line.split(' '));
  const ids = new Set(commits.map(([id]) => id));
  return commits.flatMap(([id = '', ...parents]) =>
    tips.includes(id) || !parents.some((parent) => ids.has(parent)) ? id : [],
  );
}

async function refuseAgentSettings(git: Git, start: string, accepted: string[]): Promise<void> {
  const shared = (await git.answer('merge-base', start, ...accepted)) ?? (await git.emptyTree());
  const changed = await git.fields(['diff-tree', '-r', '-z', '--name-only', '--diff-filter=d', shared, start]);
  const settings = changed.filter((path) => AGENT_SETTINGS.test(path));
  if (settings.length === 0) return;
  throw new RoamError(
    'refused',
    "The fork changes an agent's own settings, which can run any command as soon as the agent starts:",
    `Read them with \`git diff ${shared.slice(0, 12)} ${start.slice(0, 12)}\`. If you trust them, dispatch it with --trust.`,
    shortenList(settings),
  );
}
