// What stands between some work and its merge, as a message to its agent.

import { oneLine } from '@roam/agents/summary';
import { workOutMerge } from '../../host/git/merging.ts';
import { shortenList } from '../../platform/shorten-list.ts';
import { failingChecks } from '../github/queries.ts';
import type { PullRequests } from '../pull-requests/pull-requests.ts';
import { notReady, type Work } from './work.ts';

const bullets = (lines: string[]) => shortenList(lines).map((line) => `- ${line}`);

export async function describeSetbacks(work: Work, pulls: PullRequests): Promise<string> {
  const { session, git } = work;
  const [failure] = await pulls.check([session], git.env);
  const open = pulls.openOf(session);
  const checks =
    open?.checks === 'failing' ? await failingChecks({ host: open.address.host, env: git.env }, open.address) : [];
  // Whoever wrote a check chose these words, so each is kept to one short line.
  const failing = checks.map(({ name, words, url }) =>
    [oneLine(name), words && `: ${oneLine(words)}`, url && ` ${oneLine(url)}`].filter(Boolean).join(''),
  );

  const paragraphs = [
    await conflictsOf(work, open !== undefined),
    open?.checks === 'failing'
      ? [`These checks fail on ${open.url}. Find the cause, and fix it:`, ...bullets(failing)]
      : [],
  ].filter((lines) => lines.length > 0);
  if (paragraphs.length === 0 && failure && open) throw failure;
  if (paragraphs.length === 0)
    throw notReady(
      `"${session.name}" has no conflict and no failing check.`,
      `\`roam send ${session.id}\` sends a message of your own.`,
    );
  return [...paragraphs.map((lines) => lines.join('\n')), `Commit the result${open ? ', and push it' : ''}.`].join(
    '\n\n',
  );
}

async function conflictsOf({ worktree, git, head }: Work, hasPullRequest: boolean): Promise<string[]> {
  const { base, baseCommit, followsRemote } = worktree.record;
  const remote = worktree.remote(git);
  if (!head || base === null) return [];
  await remote?.fetchBranch(base).catch(() => {});
  const tips = await worktree.baseTips(git);
  const [here, there] = [
    { name: base, tip: tips.local },
    { name: `${remote?.name}/${base}`, tip: tips.remote },
  ];
  // A local base that lacks what the agent began from may conflict with that, which is none of the agent's making.
  const isHereCurrent = !followsRemote || (here.tip !== undefined && (await git.isAncestor(baseCommit, here.tip)));
  for (const { name, tip } of hasPullRequest || !isHereCurrent
    ? [there]
    : followsRemote
      ? [there, here]
      : [here, there]) {
    const merge = tip && (await workOutMerge(git, tip, head, hasPullRequest ? [] : worktree.mergedTips));
    if (!merge || merge.isClean) continue;
    const request = `This branch conflicts with ${name}. Run \`git merge ${name}\`, and resolve the conflicts in these files, keeping what both sides meant:`;
    return [request, ...bullets(merge.conflicts)];
  }
  return [];
}
