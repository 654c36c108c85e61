import { isUnreachable, LOCAL_MACHINE, namesOf, qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import fuzzysort from 'fuzzysort';

/** A match in a session's name counts for more than one in its other details. */
const DETAILS_WEIGHT = 0.5;

/** Lower ranks come first: sessions that need input, then other unseen ones, then those that run, then the rest, and last the unreachable ones. */
function urgency(session: Session): number {
  const { state, unseen, process } = session;
  if (isUnreachable(session)) return 4;
  if (state === 'needs-input') return 0;
  if (unseen) return 1;
  return process === 'exited' ? 3 : 2;
}

const details = ({ agent, repo, worktree, group, cwd }: Session) =>
  [agent, repo ?? cwd.split('/').at(-1), worktree?.branch, group].filter(Boolean).join(' ');

/**
 * Returns the sessions that match a fuzzy search, the best match first. Without a search, the sessions that need the user
 * come first. `recent` are the ids of the sessions that the user was in, the most recent first.
 */
export function findSessions(sessions: Session[], search: string, recent: string[] = []): Session[] {
  const recency = ({ id }: Session) => (recent.includes(id) ? recent.indexOf(id) : recent.length);
  const ordered = sessions.toSorted(
    (a, b) => urgency(a) - urgency(b) || recency(a) - recency(b) || a.position - b.position,
  );
  if (search.trim() === '') return ordered;
  // The letters of "local" would match almost any search, so they count only if the user has typed them all.
  const fullName = (session: Session) =>
    search.startsWith(LOCAL_MACHINE) ? namesOf(session).at(-1) : qualifiedName(session);
  const score = (session: Session) =>
    fuzzysort.single(search, session.name)?.score ??
    DETAILS_WEIGHT * (fuzzysort.single(search, `${fullName(session)} ${details(session)}`)?.score ?? -1);
  return ordered
    .map((session) => ({ session, score: score(session) }))
    .filter(({ score }) => score >= 0)
    .sort((a, b) => b.score - a.score)
    .map(({ session }) => session);
}
