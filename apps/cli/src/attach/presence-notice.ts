import type { Person } from '@roam/protocol/schemas';
import { isGuest, personName, typingText } from '@roam/protocol/session-text';

/**
 * Returns one line on who has joined, left or started typing, or an empty string if nobody has. A guest, identified by
 * `guestId`, hears about everyone else. The owner hears only about guests.
 */
export function describePresenceChange(
  before: Person[] | undefined,
  now: Person[],
  guestId: string | undefined,
): string {
  const isOther = (person: Person) => (guestId ? person.id !== guestId : isGuest(person));
  const earlier = new Map((before ?? []).filter(isOther).map((person) => [person.id, person]));
  const present = now.filter(isOther);
  const joined = present.filter(({ id }) => !earlier.has(id));
  const left = [...earlier.values()].filter(({ id }) => !present.some((person) => person.id === id));
  const notTypingBefore = present.filter(({ id }) => !earlier.get(id)?.typing);

  const describe = (people: Person[], verb: string) =>
    people.length > 0 && `${people.map(personName).join(', ')} ${verb}`;
  const parts = [
    describe(joined, before ? 'joined' : 'also here'),
    describe(left, 'left'),
    typingText(notTypingBefore),
  ];
  return parts.filter(Boolean).join('; ');
}
