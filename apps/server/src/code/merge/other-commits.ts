// A branch can carry commits that its session did not make: the owner's unpushed commits that it started from, or
// another agent's commits that came with a merge. roam pushes such commits only after the user has seen and confirmed
// them.

import { RoamError } from '@roam/protocol/errors';
import { pluralize } from '@roam/protocol/work-text';
import type { Git } from '../../host/git/git.ts';
import { type Commit, listCommits, readReflog } from '../../host/git/history.ts';
import type { Work } from './work.ts';

const MAX_LISTED_COMMITS = 50;
const SHORT_ID_LENGTH = 12;

/** These match the reflog entries that created a commit, and the entries that copied a commit during a rebase. */
const NEW_COMMIT_ENTRY = /^(commit|cherry-pick|revert|am)\b|^(merge|pull)\b.*: Merge made by/;
const REBASED_COMMIT_ENTRY = /^(rebase|pull)\b[^:]*\((pick|reword|edit|squash|fixup|continue|merge)\):/;

/** Maps each commit to its author, date and subject. A rebase keeps those, so they identify the original of a copy. */
async function readIdentities(git: Git, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const flags = ['--no-walk', '--no-commit-header', '--format=%H %ae %at %s', '--stdin'];
  const lines = await git.lines(['rev-list', ...flags], { input: `${ids.join('\n')}\n` });
  return new Map(lines.map((line) => [line.slice(0, line.indexOf(' ')), line.slice(line.indexOf(' '))]));
}

/** Returns the commits of `tip` that are neither published nor made by the session, newest first. */
async function findOtherCommits({ worktree, git, changes }: Work, tip: string, published: string[]): Promise<Commit[]> {
  const { branch, start, baseCommit } = worktree.record;
  const reflog = [...(await readReflog(git)), ...(await readReflog(git, `refs/heads/${branch}`))];
  const idsOf = (commits: Commit[]) => commits.map(({ id }) => id);
  const own = new Set([
    // If the repository is configured to keep no reflog, all commits since the base count as the session's own.
    ...idsOf(reflog.length > 0 ? reflog.filter(({ subject }) => NEW_COMMIT_ENTRY.test(subject)) : changes.commits),
    // If the session took over an existing branch, the commits already on that branch count as its own.
    ...idsOf(await listCommits(git, [start], [baseCommit])),
  ]);

  const copies = new Set(idsOf(reflog.filter(({ subject }) => REBASED_COMMIT_ENTRY.test(subject))));
  if (copies.size > 0) {
    const seen = idsOf(await listCommits(git, [start, ...idsOf(reflog)], published));
    const originals = seen.filter((id) => !own.has(id) && !copies.has(id));
    const foreign = new Set((await readIdentities(git, originals)).values());
    for (const [id, identity] of await readIdentities(git, [...copies])) if (!foreign.has(identity)) own.add(id);
  }
  return (await listCommits(git, [tip], published)).filter(({ id }) => !own.has(id));
}

export interface Publication {
  tip: string;
  /** Commits that the destination already has, with their history. */
  published: string[];
  destination: string;
  /**
   * The ids, or id prefixes, that the user confirmed. Confirming a commit also confirms its ancestors, which cannot
   * change.
   */
  confirm: string[] | undefined;
}

/**
 * Throws unless the user has confirmed every commit that the session did not make. Returns a sentence about those
 * commits for the summary, or '' if there are none.
 */
export async function confirmOtherCommits(work: Work, publication: Publication): Promise<string> {
  const { tip, published, destination, confirm = [] } = publication;
  const { git, session } = work;
  const others = await findOtherCommits(work, tip, published);
  if (others.length === 0) return '';
  const ids = others.map(({ id }) => id);
  const confirmed = ids.filter((id) => confirm.some((prefix) => id.startsWith(prefix)));
  if ((await listCommits(git, ids, [...published, ...confirmed])).length === 0)
    return ` That includes ${pluralize(others.length, 'other commit')}.`;

  const parents = new Set(
    (await git.lines(['rev-list', '--no-walk', '--parents', '--stdin'], { input: `${ids.join('\n')}\n` })).flatMap(
      (line) => line.split(' ').slice(1),
    ),
  );
  // Confirming the newest commits confirms all the rest, so they are listed even beyond the limit.
  const newest = new Set(ids.filter((id) => !parents.has(id)));
  const listed = others.filter(({ id }, index) => index < MAX_LISTED_COMMITS || newest.has(id));
  const short = (id: string) => id.slice(0, SHORT_ID_LENGTH);
  throw new RoamError(
    'needs-confirmation',
    `This would also publish ${pluralize(others.length, 'commit')} that "${session.name}" did not make, to ${destination}:`,
    `Nothing was pushed. To publish them too, add --confirm ${[...newest].map(short).join(',')}`,
    [
      ...listed.map(({ id, subject }) => `${short(id)} ${subject.slice(0, 300)}`),
      ...(listed.length < others.length ? [`… and ${others.length - listed.length} older ones`] : []),
    ],
  );
}
