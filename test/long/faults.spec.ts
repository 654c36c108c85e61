// Clients, the server and the network are killed at random. SEED chooses the order, and FAULTS how many.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { pairingThrough } from '../support/bad-link.ts';
import { expect, test } from '../support/fixtures.ts';
import { childrenOf } from '../support/processes.ts';
import { expectCounting } from '../support/roam.ts';

const SESSIONS = 20;
const CLIENTS = 4;
const FAULTS = Number(process.env.FAULTS ?? 16);
const SEED = Number(process.env.SEED ?? 1);

const plan = fc.sample(
  fc.noBias(
    fc.record({
      fault: fc.constantFrom('server', 'client', 'cut', 'silence'),
      pauseMs: fc.integer({ min: 0, max: 2000 }),
      target: fc.nat(),
    }),
  ),
  { seed: SEED, numRuns: FAULTS },
);

/** A client's output may begin at any line, and may end in the middle of one if the client was killed. */
function expectUnbroken(text: string) {
  const numbers = [...text.matchAll(/^line (\d+)\n/gm)].map(([, number]) => Number(number));
  expect(
    numbers.find((number, index) => number !== numbers[0] + index),
    'the first line out of place',
  ).toBeUndefined();
}

test('no program dies, no line is lost or doubled, and each message comes once or says that it is unconfirmed', async ({
  roam,
  other,
}) => {
  const program = roam.write('agent.mjs', readFileSync(new URL('../support/counting-agent.ts', import.meta.url)));
  const profile = `[agents.counting]\ncommand = ${JSON.stringify([process.execPath, program])}`;
  roam.write('state/config.toml', `default_agent = "counting"\n${profile}`);
  const keeper = await roam.service();
  const device = await roam.device();
  const sessions = [];
  for (let count = 0; count < SESSIONS; count++) sessions.push(await device.json('POST', '/agents', { env: roam.env }));
  const { link, url } = await pairingThrough(roam, { delayMs: 20 });
  await other.ok(['login', url]);

  function startClient(slot: number, target: number) {
    const { id } = sessions[target % SESSIONS];
    if (slot % 2 === 0) {
      const follower = other.follow(['logs', id, '-f']);
      other.cleanUps.push(() => follower.child.kill('SIGKILL'));
      return {
        id,
        kill: () => follower.child.kill('SIGKILL'),
        text: () => follower.stdout,
        failure: () => follower.stderr,
        hasEnded: () => follower.child.exitCode !== null,
      };
    }
    const terminal = other.inTerminal(['attach', id], { cols: 120, rows: 40 });
    return {
      id,
      kill: () => terminal.hasExited || terminal.pty.kill('SIGKILL'),
      text: () => `${terminal.screen()}\n`,
      failure: () => terminal.screen(),
      hasEnded: () => terminal.hasExited,
    };
  }
  const clients = Array.from({ length: CLIENTS }, (_, slot) => startClient(slot, slot));

  // If its request fails, this sender cannot know whether the server stored the message, and it does not try again.
  const acknowledged = new Set<string>();
  const sendings = [];
  const sender = setInterval(() => {
    const text = `message ${sendings.length}`;
    const sending = fetch(
      `http://127.0.0.1:${link.port}/api/v1/sessions/${sessions[sendings.length % SESSIONS].id}/messages`,
      {
        method: 'POST',
        headers: { authorization: `Bearer ${device.token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ text }),
        signal: AbortSignal.timeout(20_000),
      },
    );
    sendings.push(
      sending.then(
        ({ ok }) => ok && acknowledged.add(text),
        () => {},
      ),
    );
  }, 100);
  roam.cleanUps.push(() => clearInterval(sender));

  let kills = 0;
  const faults = {
    // Every second kill may hit a server that is still starting. If all did, the keeper would pause for longer and longer.
    async server() {
      const isUp = () =>
        device.request('GET', '/health').then(
          ({ ok }) => ok,
          () => false,
        );
      if (kills++ % 2 === 0) await expect.poll(isUp, { timeout: 60_000 }).toBe(true);
      await expect.poll(() => childrenOf(keeper.child.pid), { timeout: 60_000 }).toHaveLength(1);
      await roam.kill(childrenOf(keeper.child.pid)[0]);
    },
    client({ target }) {
      const slot = target % CLIENTS;
      clients[slot].kill();
      if (slot % 2 === 0) expectUnbroken(clients[slot].text());
      clients[slot] = startClient(slot, Math.floor(target / CLIENTS));
    },
    cut: () => link.cut(),
    async silence({ pauseMs }) {
      link.fail();
      await delay(pauseMs);
      link.recover();
    },
  };
  for (const step of plan) {
    await delay(step.pauseMs);
    await faults[step.fault](step);
  }
  await roam.replaces(0);
  clearInterval(sender);
  await Promise.all(sendings);
  roam.write('enough', '');

  const totals = { lines: 0, accepted: 0, unconfirmed: 0 };
  const stored = new Set<string>();
  for (const { id, pid } of sessions) {
    const mail = () => device.json('GET', `/sessions/${id}/messages`);
    await expect.poll(async () => (await mail()).filter(({ done }) => !done), { timeout: 120_000 }).toEqual([]);
    expect(await device.json('GET', `/sessions/${id}`)).toMatchObject({ pid, run: 1 });
    await roam.shows(id, 'that was');
    const printed = await roam.logs(id);
    const count = Number(/that was (\d+)/.exec(printed)[1]);
    expect(expectCounting(printed, 'line ')).toBe(count);
    totals.lines += count;

    const file = join(roam.folder, `${id}.taken`);
    const taken = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
    const messages = await mail();
    const arrived = messages.filter(({ status, text }) => status !== 'unconfirmed' || taken.includes(text));
    expect(taken).toEqual(arrived.map(({ text }) => text));
    for (const { status, text } of messages) {
      expect(['accepted', 'unconfirmed']).toContain(status);
      expect(stored.has(text), `${text} is stored twice`).toBe(false);
      stored.add(text);
      totals[status]++;
    }
  }
  expect([...acknowledged].filter((text) => !stored.has(text))).toEqual([]);
  expect(totals.accepted).toBeGreaterThan(0);

  for (const client of clients) {
    await expect.poll(() => client.hasEnded() || client.text().includes('that was'), { timeout: 120_000 }).toBe(true);
    // A client that starts during a fault may report an error and exit. A client that has shown any output must keep running.
    if (client.hasEnded()) expect(client.text() + client.failure()).toMatch(/^\s*roam: /);
    expectUnbroken(client.text());
  }
  console.log(`Seed ${SEED}, ${FAULTS} faults:`, { ...totals, sent: sendings.length, acknowledged: acknowledged.size });
});
