// Opens and merges a session's pull request on GitHub.

import { RoamError } from '@roam/protocol/errors';
import type { Merge, NewPullRequest } from '@roam/protocol/repos';
import { quote } from 'shlex';
import type { TrackedPull } from '../../platform/database/records/code.ts';
import { findProject } from '../github/project.ts';
import { createPull, fetchRepository, mergePull } from '../github/queries.ts';
import type { PullRequests } from '../pull-requests/pull-requests.ts';
import { noRemoteError, pushBranch } from './push.ts';
import { describeLeftOutFiles, notReady, requireTip, type Work } from './work.ts';

const MAX_TITLE_LENGTH = 256;
const MAX_LISTED_COMMITS = 50;

/** Pushes the branch and opens a pull request. Returns a summary for the user. */
export async function openPullRequest(
  work: Work,
  pulls: PullRequests,
  { title, body, draft, confirm }: NewPullRequest,
): Promise<string> {
  const { session, worktree, git, changes, task } = work;
  if (worktree.record.remote === null) throw noRemoteError();
  const project = await findProject(git, worktree.record.gitDir);
  if (!project) {
    const remedy = {
      cli: `Use \`roam push\` and open it by hand, or \`roam merge\`. For GitHub Enterprise, run \`gh auth login\`.`,
      web: "Push the branch and open it by hand, or merge here. For GitHub Enterprise, run `gh auth login` on the server's machine.",
    };
    throw notReady(`The remote "${worktree.record.remote}" is not on GitHub.`, remedy);
  }
  const [failure] = await pulls.check([session], git.env);
  if (failure) throw failure;
  const open = pulls.openOf(session);
  if (open) {
    const unpushed = (await isPushed(work, open)) ? '' : ' It lacks the latest commits; `roam push` adds them.';
    return `Pull request ${open.number} is open already, and ${open.detail}.${unpushed}`;
  }

  const tip = requireTip(work);
  const account = { host: project.base.host, env: git.env };
  const repository = await fetchRepository(account, project.base);
  const { branch } = await pushBranch(work, false, confirm);
  // Like gh, use the commit's subject and body if there is only one commit.
  const isSingle = changes.counts.commits === 1;
  const listed = changes.commits
    .slice(0, MAX_LISTED_COMMITS)
    .toReversed()
    .map(({ subject }) => `- ${subject}`);
  const pull = await createPull(account, {
    repositoryId: repository.id,
    baseRefName: worktree.record.base ?? repository.defaultBranchRef?.name,
    headRefName: project.base === project.head ? branch : `${project.head.owner}:${branch}`,
    title: title ?? ((isSingle && changes.commits[0]?.subject) || task).slice(0, MAX_TITLE_LENGTH),
    body:
      body ??
      (isSingle
        ? (await git.text(['log', '-1', '--no-show-signature', '--format=%b', tip])).trim()
        : listed.join('\n')),
    draft: draft ?? false,
  });
  await pulls.recordPull(session, pull);
  return `Opened pull request ${pull.number}, into ${pull.baseRefName}.${describeLeftOutFiles(work)}`;
}

async function isPushed({ worktree, git, head }: Work, { number, head: pullHead = '' }: TrackedPull): Promise<boolean> {
  await worktree.fetchIfMissing(git, number, pullHead);
  return head !== undefined && git.isAncestor(head, pullHead);
}

export async function mergePullRequest(
  work: Work,
  pulls: PullRequests,
  open: TrackedPull,
  { method, force }: Merge,
): Promise<string> {
  const { session, git } = work;
  const { number, status, detail, conflicts, address } = open;
  const statusSentence = `Pull request ${number} is ${detail}.`;
  if (!(await isPushed(work, open)))
    throw notReady(`Pull request ${number} lacks the latest commits.`, {
      cli: `Use \`roam push ${quote(session.name)}\` first.`,
      web: 'Push them first.',
    });
  if (status === 'draft') throw notReady(statusSentence, `Mark it ready at ${open.url}.`);
  if (conflicts)
    throw new RoamError('conflicts', statusSentence, {
      cli: `\`roam fix ${quote(session.name)}\` asks the agent to resolve that.`,
      web: '“Ask to fix” has the agent resolve that.',
    });
  if (status !== 'ready' && !force) {
    const first = open.checks === 'failing' ? `\`roam fix ${quote(session.name)}\` tells the agent` : `See ${open.url}`;
    throw notReady(statusSentence, {
      cli: `${first}; or --force asks GitHub to merge it all the same.`,
      web: `${open.checks === 'failing' ? '“Ask to fix” tells the agent. ' : ''}See ${open.url}.`,
    });
  }

  const account = { host: address.host, env: git.env };
  const mergeMethod = method?.toUpperCase() ?? (await fetchRepository(account, address)).viewerDefaultMergeMethod;
  // `expectedHeadOid` makes GitHub refuse the merge if anything was pushed after roam checked the pull request.
  const pull = await mergePull(account, { pullRequestId: open.id, expectedHeadOid: open.head, mergeMethod });
  await pulls.recordPull(session, pull);
  return `Merged pull request ${number} into ${pull.baseRefName} (${mergeMethod.toLowerCase()}).`;
}
