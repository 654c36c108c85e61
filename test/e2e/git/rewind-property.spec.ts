// Random turns, rewinds and undos, with the server killed at random points. Set SEED and RUNS to try more.

import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Random } from '../../server/simulation/random.ts';
import { expect } from '../../support/fixtures.ts';
import { isAlive } from '../../support/processes.ts';
import { test } from '../../support/project.ts';
import { describeCheckout, randomEdit, SET_UP } from '../../support/random-edits.ts';
import { withTurns } from '../../support/turns.ts';

const ROUNDS = 6;
const firstSeed = Number(process.env.SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.RUNS ?? 8) }, (_, index) => firstSeed + index);

/**
 * Every step of a checkpoint or a rewind runs git. This git kills the server that runs it when a count runs out: before
 * the command, or as the command goes on without it.
 */
const killingGit = (realGit: string) => `#!/bin/sh
if read -r server count when 2>/dev/null < ~/fuse && [ "$PPID" = "$server" ]; then
  echo >> ~/calls
  if [ "$(wc -l < ~/calls)" -ge "$count" ] && mv ~/fuse ~/blown 2>/dev/null; then
    kill -9 "$server"
    [ "$when" = before ] && exit 1
  fi
fi
exec '${realGit}' "$@"
`;

for (const seed of seeds) {
  const tag = seed === firstSeed ? [] : ['@nightly'];
  test(`seed ${seed}: a rewind gives exactly that turn's files, and its undo exactly what was there`, { tag }, async ({
    roam,
    project,
  }) => {
    test.slow();
    const random = new Random(seed);
    const realGit = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
    const PATH = `${dirname(roam.write('bin/git', killingGit(realGit), 0o755))}:${roam.env.PATH}`;
    project.main.sh(SET_UP);
    const agent = withTurns(roam, await project.run({ env: { PATH } }));
    const describe = () => describeCheckout(agent.tree.path, roam.env);
    const steps: string[] = [];
    let kills = 0;

    /** Runs a step, during which the server may be killed at one of its next `calls` git commands. */
    async function risking(calls: number, step: () => Promise<unknown>) {
      const { pid } = await roam.status();
      const fuse = `${pid} ${1 + random.upTo(calls)} ${random.pick(['before', 'during'])}\n`;
      for (const name of ['calls', 'blown']) rmSync(join(roam.folder, name), { force: true });
      roam.write('fuse', fuse);
      await step();
      rmSync(join(roam.folder, 'fuse'), { force: true });
      if (!existsSync(join(roam.folder, 'blown'))) return;
      steps.push(`# killed at ${fuse.trim()} (kill ${++kills})`);
      await expect.poll(() => isAlive(pid)).toBe(false);
    }

    /** Repeats a request with one key until a server answers it, as roam's own clients do. */
    async function request(method: string, action: string, body?) {
      const headers = { 'idempotency-key': `${seed}-${steps.length}-${action}-key-of-this-step` };
      const send = async () =>
        (await roam.api.request(method, `/sessions/${agent.id}/${action}`, body, headers)).json();
      let answer = null;
      await expect(async () => (answer = await send())).toPass();
      expect(answer, steps.join('\n')).not.toHaveProperty('remedy');
      return answer;
    }

    /** Waits until the agent has had all of its messages, and its last turn has a checkpoint. */
    async function lastTurn() {
      await expect.poll(async () => (await request('GET', 'messages')).every(({ done }) => done)).toBe(true);
      return (await request('GET', 'turns')).turns.at(-1);
    }

    const states = new Map([[0, describe()]]);
    for (let round = 0; round < ROUNDS; round++) {
      const edits = Array.from({ length: 1 + random.upTo(3) }, () => randomEdit(random));
      roam.write('edits.sh', edits.join('\n'));
      steps.push(...edits);
      await risking(80, async () => {
        await request('POST', 'messages', { text: '[run sh ~/edits.sh]' });
        states.set((await lastTurn()).number, describe());
      });
      if (round === 0) continue;

      // The undo must bring back a person's own edit too, which no turn has.
      if (random.upTo(1) === 0) agent.tree.sh(`${steps[steps.push(`{ ${randomEdit(random)}; } || true`) - 1]}`);
      const before = describe();
      const turn = random.pick([...states.keys()]);
      steps.push(`# rewind to ${turn}`);
      await risking(100, () => request('POST', 'rewind', { turn }).then(lastTurn));
      expect(describe(), steps.join('\n')).toEqual(states.get(turn));
      if (random.upTo(2) === 0) continue;

      steps.push('# undo');
      await risking(100, () => request('POST', 'rewind', { undo: true }).then(lastTurn));
      expect(describe(), steps.join('\n')).toEqual(before);
    }
    expect(kills).toBeGreaterThan(0);
  });
}
