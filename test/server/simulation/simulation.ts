// Runs the server's real services through random interleavings of dispatch, send, answer, stop, remove, usage limit and
// restart. Each run has a seed, and `SEED=123 npx vitest run simulation` repeats one. `SEED_COUNT` sets how many there are.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Settings } from '../../../apps/server/src/platform/settings.ts';
import { readConfig } from '../../../packages/home/src/config.ts';
import { findHome } from '../../../packages/home/src/home.ts';
import { TestDatabase } from '../../support/in-process/database.ts';
import { configText } from '../../support/in-process/settings.ts';
import { nothingIsDoubled, nothingIsLeftWaiting, nothingIsLost } from './invariants.ts';
import { Random } from './random.ts';
import { Scenario } from './scenario.ts';

const SEED_COUNT = Number(process.env.SEED_COUNT ?? 2000);
const SEEDS = process.env.SEED ? [Number(process.env.SEED)] : Array.from({ length: SEED_COUNT }, (_, seed) => seed);
const MAX_STEPS = 10;

/** This is longer than the usage limit, and than every timeout of the server. */
const QUIET_MS = 25_000;

const home = findHome({ ROAM_HOME: mkdtempSync(join(tmpdir(), 'roam-test-')) });

const ALL_SETTINGS = ['', 'max_working = 1'].flatMap((slots) =>
  ['idle_stop = "1h"', 'idle_stop = "8s"'].flatMap((idleStop) =>
    [true, false].map((continues) => {
      writeFileSync(
        home.config,
        configText(`${slots}\n${idleStop}\ncontinue_after_limit = ${continues}\nlimit_stagger = "1s"`),
      );
      // The file is not read again, since that would take most of the time.
      return Object.assign(new Settings(home, readConfig(home)), { reload() {} });
    }),
  ),
);
rmSync(home.root, { recursive: true });

/** Answers every dialog, until nothing has happened for a while. */
async function comeToRest(scenario: Scenario): Promise<void> {
  const { machine, server } = scenario;
  server.actionsUntilCrash = Number.POSITIVE_INFINITY;
  await scenario.startIfDown();
  const start = machine.clock.now();
  while (machine.clock.now() - Math.max(machine.lastEventAt, start) < QUIET_MS) {
    if (machine.clock.now() - start > 3_600_000) throw new Error('The agents never come to rest.');
    for (const agent of scenario.agents) if (agent.activity?.dialog) scenario.answer(agent);
    await machine.clock.advance(5000);
  }
}

async function simulate(seed: number, database: TestDatabase) {
  const random = new Random(seed);
  const scenario = new Scenario(random, database, random.pick(ALL_SETTINGS));
  const findFaults = () =>
    [nothingIsDoubled, nothingIsLost, nothingIsLeftWaiting].flatMap((check) => [...check(scenario)]);

  for (let steps = 3 + random.upTo(MAX_STEPS - 3); steps > 0; steps--) await scenario.step();
  await comeToRest(scenario);
  const faults = findFaults();

  // What a stop has held back must arrive once its agent runs again.
  const holding = scenario.agents.filter((agent) => scenario.server.services.inbox.hasUndelivered(agent));
  if (faults.length === 0 && holding.length > 0) {
    for (const agent of holding) scenario.respawn(agent);
    await comeToRest(scenario);
    faults.push(
      ...findFaults(),
      ...holding
        .filter((agent) => scenario.server.services.inbox.hasUndelivered(agent))
        .map(({ session }) => `${session.id} still holds a message after its respawn.`),
    );
  }
  scenario.server.crash();
  return { faults: [...scenario.machine.faults, ...faults], trace: scenario.trace };
}

/** Returns a report for each seed that fails. Two test files take half of the seeds each, so that two cores share the work. */
export async function simulateSeeds(half: 'even' | 'odd'): Promise<string[]> {
  const database = new TestDatabase();
  const failures = [];
  for (const seed of SEEDS.filter((seed) => seed % 2 === (half === 'even' ? 0 : 1))) {
    const { faults, trace } = await simulate(seed, database);
    if (faults.length > 0) failures.push([`Seed ${seed}:`, ...faults, ...trace].join('\n  '));
    database.clear();
  }
  return failures;
}
