import type { Person } from '@roam/protocol/schemas';
import { isGuest, personName, typingText } from '@roam/protocol/session-view';

/** What has changed among the others, in a line. The owner's own devices are no news to the owner. */
export function companyNews(before: Person[] | undefined, now: Person[], guestId: string | undefined): string {
  const others = (all: Person[]) => all.filter((one) => (guestId ? one.id !== guestId : isGuest(one)));
  const earlier = new Map(others(before ?? []).map((one) => [one.id, one]));
  const present = others(now);
  const names = (people: Person[], what: string) => people.length > 0 && `${people.map(personName).join(', ')} ${what}`;
  return [
    names(
      present.filter(({ id }) => !earlier.has(id)),
      before ? 'joined' : 'also here',
    ),
    names(
      [...earlier.values()].filter(({ id }) => !present.some((one) => one.id === id)),
      'left',
    ),
    typingText(present.filter(({ id }) => !earlier.get(id)?.typing)),
  ]
    .filter(Boolean)
    .join('; ');
}
