import { randomInt } from 'node:crypto';
import { RoamError } from '@roam/protocol/errors';

/** No look-alikes, as people read these aloud and type them. */
const ALPHABET = '23456789abcdefghjkmnpqrstuvwxyz';

export function randomText(length: number): string {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

/** About 50 bits: ids made on different machines will not meet. */
export const newId = () => randomText(10);

/** The stem, or else the stem with the first number that makes it free. */
export function firstFree(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = `${stem}-${count}`;
  return name;
}

const LISTINGS = {
  session: 'roam ls',
  device: 'roam devices',
  share: 'roam shares',
  process: 'roam proc ls',
  ask: 'roam asks',
};

/** Finds what a person means by an id, a name, or a unique prefix of an id, in that order. */
export function resolveReference<Item extends { id: string; name: string }>(
  kind: keyof typeof LISTINGS,
  items: Item[],
  reference: string,
): Item {
  const tests = [
    (item: Item) => item.id === reference,
    (item: Item) => item.name === reference,
    (item: Item) => reference !== '' && item.id.startsWith(reference),
  ];
  const [match, ...others] = tests.map((test) => items.filter(test)).find((found) => found.length > 0) ?? [];
  if (!match) {
    throw new RoamError(
      `unknown-${kind}`,
      `No ${kind} has the id or name "${reference}".`,
      `\`${LISTINGS[kind]}\` lists them.`,
    );
  }
  if (others.length > 0) {
    const candidates = [match, ...others].map(({ id, name }) => `${id} (${name})`).join(', ');
    throw new RoamError('ambiguous-id', `"${reference}" could mean ${candidates}.`, 'Give more of the id.');
  }
  return match;
}
