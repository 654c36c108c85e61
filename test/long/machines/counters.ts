// A program on each machine that prints numbered lines. A client watches it through the hub, and types numbered keys.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/expect.ts';
import { expectCounting } from '../../support/roam.ts';
import type { HubClient } from './hub-client.ts';
import type { Server } from './servers.ts';

export const linesOf = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : []);

/** A part that begins with a snapshot may repeat earlier lines, which a terminal would draw over. Nothing else may. */
function expectUnbroken(parts: string[], count: number) {
  let last = 0;
  for (const part of parts) {
    const numbers = [...part.matchAll(/line (\d+)/g)].map(([, number]) => Number(number));
    if (numbers.length === 0) continue;
    expect(numbers[0], 'the first line of a snapshot').toBeLessThanOrEqual(last + 1);
    const misplaced = numbers.find((number, index) => number !== numbers[0] + index);
    expect(misplaced, 'the first line that the client got out of place').toBeUndefined();
    last = numbers.at(-1);
  }
  expect(last).toBe(count);
}

export async function startCounter(client: HubClient, hub: Server, { name, roam }: Server) {
  const program = roam.write('counter.mjs', readFileSync(new URL('../../support/counting-agent.ts', import.meta.url)));
  const { id } = await roam.start(`counter-${name}`, [process.execPath, program]);
  await roam.shows(id, 'line 1');
  const { pid } = await roam.show(id);
  await expect.poll(() => client.views.has(id)).toBe(true);
  const { stream, parts } = client.attach(id);
  await expect.poll(() => parts().length).toBe(1);

  /** What the client has told its user about each key. */
  const outcomes = new Map<string, string | undefined>();
  client.repeat(400, (count) => {
    const key = `key ${count}`;
    outcomes.set(key, undefined);
    stream.input('key', Buffer.from(`${key}\r`), (outcome) => outcomes.set(key, outcome));
  });

  return async function check() {
    const keysThatAre = (...wanted) => [...outcomes.keys()].filter((key) => wanted.includes(outcomes.get(key)));
    await expect.poll(() => keysThatAre(undefined)).toEqual([]);
    roam.write('enough', '');
    await expect.poll(() => parts().at(-1).slice(-200)).toContain('that was');
    expect(await hub.roam.show(id)).toMatchObject({ machine: name, pid, run: 1, process: 'alive' });
    const history = await hub.roam.logs(id);
    const lines = Number(/that was (\d+)/.exec(history)[1]);
    expect(expectCounting(history, 'line ')).toBe(lines);
    expectUnbroken(parts(), lines);

    const taken = linesOf(join(roam.folder, `${id}.taken`));
    const arrived = keysThatAre('typed', 'unknown').filter(
      (key) => outcomes.get(key) === 'typed' || taken.includes(key),
    );
    expect(taken, `the keys that reached the counter on ${name}`).toEqual(arrived);
    expect(taken.length).toBeGreaterThan(0);
    return { lines, snapshots: parts().length, keys: [...outcomes.values()] };
  };
}
