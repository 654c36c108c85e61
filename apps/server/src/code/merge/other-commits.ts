// A branch can carry commits that its session did not make: the owner's unpushed ones that it began from, or another
// agent's that came with a merge. A push publishes those only once the person has seen and confirmed them.

import { RoamError } from '@roam/protocol/errors';
import { pluralize } from '@roam/protocol/work-text';
import type { Git } from '../../host/git/git.ts';
import { type Commit, commitsOf, movesOf } from '../../host/git/history.ts';
import type { Work } from './work.ts';

const MAX_LISTED_COMMITS = 50;
const SHORT_ID_LENGTH = 12;

/** Reflog entries that made a new commit, and those that made a copy of one in a rebase. */
const MADE = /^(commit|cherry-pick|revert|am)\b|^(merge|pull)\b.*: Merge made by/;
const REBASED = /^(rebase|pull)\b[^:]*\((pick|reword|edit|squash|fixup|continue|merge)\):/;

/** Each commit's author, date and subject, which a rebase leaves as they are. */
async function identitiesOf(git: Git, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const flags = ['--no-walk', '--no-commit-header', '--format=%H %ae %at %s', '--stdin'];
  const lines = await git.lines(['rev-list', ...flags], { input: `${ids.join('\n')}\n` });
  return new Map(lines.map((line) => [line.slice(0, line.indexOf(' ')), line.slice(line.indexOf(' '))]));
}

/** The commits of `tip` that are neither published nor the session's own, the newest first. */
async function otherCommits({ worktree, git, changes }: Work, tip: string, published: string[]): Promise<Commit[]> {
  const { branch, start, baseCommit } = worktree.record;
  const moves = [...(await movesOf(git)), ...(await movesOf(git, `refs/heads/${branch}`))];
  const idsOf = (commits: Commit[]) => commits.map(({ id }) => id);
  const own = new Set([
    // A repository can be set to keep no reflog.
    ...idsOf(moves.length > 0 ? moves.filter(({ subject }) => MADE.test(subject)) : changes.commits),
    // The session was given an existing branch to work on.
    ...idsOf(await commitsOf(git, [start], [baseCommit])),
  ]);

  const copies = new Set(idsOf(moves.filter(({ subject }) => REBASED.test(subject))));
  if (copies.size > 0) {
    const seen = idsOf(await commitsOf(git, [start, ...idsOf(moves)], published));
    const originals = seen.filter((id) => !own.has(id) && !copies.has(id));
    const foreign = new Set((await identitiesOf(git, originals)).values());
    for (const [id, identity] of await identitiesOf(git, [...copies])) if (!foreign.has(identity)) own.add(id);
  }
  return (await commitsOf(git, [tip], published)).filter(({ id }) => !own.has(id));
}

export interface Publication {
  tip: string;
  /** Commits whose history the destination has already. */
  published: string[];
  destination: string;
  /** Ids or their prefixes. To confirm a commit confirms its ancestors, which cannot change. */
  confirm: string[] | undefined;
}

/** Refuses unless all other commits are confirmed. Gives a sentence on them for the summary, if there are any. */
export async function confirmOtherCommits(work: Work, publication: Publication): Promise<string> {
  const { tip, published, destination, confirm = [] } = publication;
  const { git, session } = work;
  const others = await otherCommits(work, tip, published);
  if (others.length === 0) return '';
  const ids = others.map(({ id }) => id);
  const confirmed = ids.filter((id) => confirm.some((prefix) => id.startsWith(prefix)));
  if ((await commitsOf(git, ids, [...published, ...confirmed])).length === 0)
    return ` That includes ${pluralize(others.length, 'other commit')}.`;

  const parents = new Set(
    (await git.lines(['rev-list', '--no-walk', '--parents', '--stdin'], { input: `${ids.join('\n')}\n` })).flatMap(
      (line) => line.split(' ').slice(1),
    ),
  );
  // These imply all the rest, so they are listed however many there are.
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
