// Makes ids and names, and finds the item that a user means by an id or a name.

import { randomInt } from 'node:crypto';
import { RoamError } from '@roam/protocol/errors';
import { didYouMean } from '@roam/protocol/near-match';

/** Characters that look alike are left out, because people read ids aloud and type them. */
const ALPHABET = '23456789abcdefghjkmnpqrstuvwxyz';

export function randomText(length: number): string {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

/** An id has about 50 random bits, so ids made on different machines will not collide. */
export const newId = () => randomText(10);

/** An id that follows from a hash, given in hex. */
export const idFromHash = (hash: string) =>
  Array.from(Buffer.from(hash, 'hex').subarray(0, 10), (byte) => ALPHABET[byte % ALPHABET.length]).join('');

/** Returns `wanted` if that is free, and otherwise the first free name of `wanted-2`, `wanted-3` and so on. */
export function firstFree(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}-${count}`;
  return name;
}

const LIST_COMMANDS = {
  session: 'roam ls',
  device: 'roam devices',
  share: 'roam shares',
  process: 'roam proc ls',
  ask: 'roam asks',
};

interface Named {
  id: string;
  name: string;
}

type Kind = keyof typeof LIST_COMMANDS;

/** Returns the only match, or throws. If there is none, the error suggests a close name from `known`. */
export function onlyMatch<Item extends Named>(kind: Kind, matches: Item[], reference: string, known: Named[]): Item {
  const [match, ...others] = matches;
  if (!match) {
    const names = known.map(({ name }) => name);
    throw new RoamError(
      `unknown-${kind}`,
      `No ${kind} has the id or name "${reference}".`,
      `${didYouMean(reference, names)}\`${LIST_COMMANDS[kind]}\` lists them.`,
    );
  }
  if (others.length === 0) return match;
  const candidates = matches.map(({ id, name }) => `${id} (${name})`).join(', ');
  throw new RoamError('ambiguous-id', `"${reference}" could mean ${candidates}.`, 'Give more of the id or name.');
}

/** Finds an item by its id, its name, or a unique prefix of its id, in that order. */
export function resolveReference<Item extends Named>(kind: Kind, items: Item[], reference: string): Item {
  const tests = [
    (item: Item) => item.id === reference,
    (item: Item) => item.name === reference,
    (item: Item) => reference !== '' && item.id.startsWith(reference),
  ];
  const matches = tests.map((test) => items.filter(test)).find((found) => found.length > 0);
  return onlyMatch(kind, matches ?? [], reference, items);
}
