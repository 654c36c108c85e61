// A hub and two machines go through partitions, delays and kills. SEED chooses the faults, and FAULTS how many.

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/expect.ts';
import { Agents } from './agents.ts';
import { linesOf, startCounter } from './counters.ts';
import { Faults, planFaults } from './faults.ts';
import { HubClient } from './hub-client.ts';
import { MoveWatch, STEPS } from './move-watch.ts';
import { type Server, test } from './servers.ts';

const FAULTS = Number(process.env.FAULTS ?? 18);
const SEED = Number(process.env.SEED ?? 1);

function tally(values: string[]) {
  const counts = {};
  for (const value of values.toSorted()) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}

const logLinesOf = ({ roam: { home } }: Server) =>
  readdirSync(home)
    .filter((name) => /^server\.(log|stderr)/.test(name))
    .flatMap((name) => linesOf(join(home, name)));
/** A line that is not JSON is what a crash has printed. */
const errorsOf = (server: Server) =>
  logLinesOf(server).filter((line) => !line.startsWith('{') || !['info', 'warn'].includes(JSON.parse(line).level));

test('three machines lose and double nothing, and no agent runs in two places', async ({ servers, project }, info) => {
  test.setTimeout(300_000 + FAULTS * 5000);
  const { hub, all } = servers;
  Agents.install(servers);
  await servers.connect();
  await hub.roam.addRepo(project.main.path);
  const client = new HubClient(hub, SEED);
  const agents = new Agents(client, servers);
  const faults = new Faults(servers, new MoveWatch(servers));

  try {
    const counterChecks = await Promise.all(all.map((server) => startCounter(client, hub, server)));
    const travellers = await Promise.all(all.map((server) => agents.startTraveller(server)));
    for (const { begin } of travellers) begin();
    const checkDispatches = agents.dispatchNowAndThen();

    await faults.run(planFaults(SEED, FAULTS), (count) => {
      agents.expectNoOverlap();
      if (count % 100 === 0) console.log(`${count} faults and ${agents.outcomes.moves.length} moves so far`);
    });
    await servers.areConnected();
    await client.stop();
    agents.expectNoOverlap();

    for (const server of all)
      await expect.poll(() => server.listUnfinished(), { timeout: 120_000, message: server.name }).toEqual([]);
    const dispatched = await checkDispatches();
    await agents.expectEachInOnePlace([...travellers.map(({ id }) => id), ...dispatched]);
    await Promise.all(travellers.map(({ check }) => check()));
    agents.expectNoOverlap();
    const counters = await Promise.all(counterChecks.map((check) => check()));
    for (const server of all) {
      expect.soft(errorsOf(server), `the errors that ${server.name} has logged`).toEqual([]);
    }
    expect.soft(client.problems).toEqual([]);

    const steps = tally(faults.done.flatMap(({ steps }) => steps));
    expect.soft(Object.keys(steps), 'the steps of a move that faults have hit').toEqual(STEPS.toSorted());
    expect.soft(agents.outcomes.moves).toContain('done');
    console.log(`Seed ${SEED}, ${FAULTS} faults:`, {
      faults: tally(faults.done.map(({ kind, isLong }) => (isLong ? `${kind}, long` : kind))),
      duringMoves: { any: faults.done.filter(({ steps }) => steps.length > 0).length, ...steps },
      silencesNoticed: logLinesOf(hub).filter((line) => line.includes('It stopped answering.')).length,
      lines: counters.reduce((sum, { lines }) => sum + lines, 0),
      snapshots: counters.reduce((sum, { snapshots }) => sum + snapshots, 0),
      keys: tally(counters.flatMap(({ keys }) => keys)),
      ...Object.fromEntries(Object.entries(agents.outcomes).map(([name, outcomes]) => [name, tally(outcomes)])),
    });
    expect(info.errors).toEqual([]);
  } catch (error) {
    const last = faults.done.slice(-20).map((fault) => JSON.stringify(fault));
    console.log([`SEED=${SEED} FAULTS=${FAULTS} failed. Its last faults were:`, ...last].join('\n'));
    console.log(`All faults, what the agents got, and the servers' logs are in ${info.outputDir}.`);
    throw error;
  } finally {
    const steps = faults.done.map((fault) => JSON.stringify(fault));
    writeFileSync(info.outputPath('faults'), [...steps, ...client.problems, ''].join('\n'));
    writeFileSync(info.outputPath('witness'), linesOf(agents.witness).join('\n'));
    for (const server of all) writeFileSync(info.outputPath(`${server.name}.log`), logLinesOf(server).join('\n'));
  }
});
