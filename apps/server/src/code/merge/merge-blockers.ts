// Writes the message that `roam fix` sends to an agent: the conflicts and failing checks that block its merge.

import { oneLine } from '@roam/agents/state/summary';
import { quote } from 'shlex';
import { computeMerge } from '../../host/git/merging.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import { fetchFailingChecks } from '../github/queries.ts';
import type { PullRequests } from '../pull-requests/pull-requests.ts';
import { notReady, type Work } from './work.ts';

const bullets = (lines: string[]) => shortenList(lines).map((line) => `- ${line}`);

export async function describeMergeBlockers(work: Work, pulls: PullRequests): Promise<string> {
  const { session, git } = work;
  const [failure] = await pulls.check([session], git.env);
  const open = pulls.openOf(session);
  const checks =
    open?.checks === 'failing' ? await fetchFailingChecks({ host: open.address.host, env: git.env }, open.address) : [];
  // This text comes from whoever wrote the check and goes to an agent, so each field is cut to one short line.
  const failing = checks.map(({ name, summary, url }) =>
    [oneLine(name), summary && `: ${oneLine(summary)}`, url && ` ${oneLine(url)}`].filter(Boolean).join(''),
  );

  const paragraphs = [
    await describeConflicts(work, open !== undefined),
    open?.checks === 'failing'
      ? [`These checks fail on ${open.url}. Find the cause, and fix it:`, ...bullets(failing)]
      : [],
  ].filter((lines) => lines.length > 0);
  if (paragraphs.length === 0 && failure && open) throw failure;
  if (paragraphs.length === 0)
    throw notReady(`"${session.name}" has no conflict and no failing check.`, {
      cli: `\`roam send ${quote(session.name)}\` sends a message of your own.`,
      web: 'Send it a message of your own instead.',
    });
  return [...paragraphs.map((lines) => lines.join('\n')), `Commit the result${open ? ', and push it' : ''}.`].join(
    '\n\n',
  );
}

async function describeConflicts({ worktree, git, head }: Work, hasPullRequest: boolean): Promise<string[]> {
  const { base, baseCommit, followsRemote } = worktree.record;
  const remote = worktree.remote(git);
  if (!head || base === null) return [];
  await remote?.fetchBranch(base).catch(() => {});
  const tips = await worktree.baseTips(git);
  const [localBase, remoteBase] = [
    { name: base, tip: tips.local },
    { name: `${remote?.name}/${base}`, tip: tips.remote },
  ];
  // Skip a local base that lacks the commit that the agent started from. Its conflicts may not be caused by the agent's
  // work.
  const isLocalBaseCurrent =
    !followsRemote || (localBase.tip !== undefined && (await git.isAncestor(baseCommit, localBase.tip)));
  for (const { name, tip } of hasPullRequest || !isLocalBaseCurrent
    ? [remoteBase]
    : followsRemote
      ? [remoteBase, localBase]
      : [localBase, remoteBase]) {
    const merge = tip && (await computeMerge(git, tip, head, hasPullRequest ? [] : worktree.mergedTips));
    if (!merge || merge.isClean) continue;
    const request = `This branch conflicts with ${name}. Run \`git merge ${name}\`, and resolve the conflicts in these files, keeping what both sides meant:`;
    return [request, ...bullets(merge.conflicts)];
  }
  return [];
}
