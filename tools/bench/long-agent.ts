// Measures whether an agent with a long past, or a server with many ended agents, is slower than a new one.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { Roam } from '../../test/support/roam.ts';
import { inTurns, timed, using } from './work.ts';

/** Every turn and every agent is real, so filling the homes takes a while. These variables are for a quicker try. */
const TURNS = { few: 50, many: Number(process.env.BENCH_TURNS ?? 5000) };
const ENDED = { few: 300, many: Number(process.env.BENCH_ENDED ?? 3000) };
const TURNS_PER_SEGMENT = 60;
const TARGET = 1.5;
const count = (number) => number.toLocaleString('en');

/** The CPU time that the server has used, with its threads and its finished children, in milliseconds. */
function cpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return 10 * fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
}

/** Waits until the server has finished its work in the background, and returns its CPU time then. */
async function cpuWhenQuiet(roam) {
  const { pid } = await roam.status();
  for (let before = -1; before !== cpuMs(pid); await delay(400)) before = cpuMs(pid);
  return cpuMs(pid);
}

/** Dispatches the agent into a worktree of a new repository. */
async function dispatchAgent(roam) {
  const program = join(roam.folder, 'agent.cjs');
  const source = fileURLToPath(new URL('full-screen-agent.ts', import.meta.url));
  buildSync({ entryPoints: [source], outfile: program, bundle: true, platform: 'node' });
  roam.write(
    'state/config.toml',
    `[agents.bench]
    command = ${JSON.stringify([process.execPath, program])}
    hooks = "own"
    new_args = ["{conversation}"]
    resume_args = ["{conversation}"]
    input = { prompt = "^> ", enter_delay_ms = 0 }`,
  );
  roam.write('repo/notes.txt', '');
  const setUp = 'git init -q && git add . && git -c user.name=A -c user.email=a@example.com commit -qm Start';
  execFileSync('sh', ['-c', setUp], { cwd: join(roam.folder, 'repo'), env: roam.env });
  const agent = await roam.dispatch({ agent: 'bench', cwd: 'repo', name: 'long' });
  await agent.reaches('idle');
  return agent;
}

let prompts = 0;
const takeTurn = (agent) =>
  agent.ask(`Task ${++prompts}: ${'Change the parser, and run its tests. '.repeat(2)}`.trim());

const startAgain = (agent) => agent.respawn().then(() => agent.becomes({ state: 'idle' }));

async function respawn(agent) {
  await takeTurn(agent);
  await agent.stop();
  return timed(() => startAgain(agent));
}

/** A turn costs more as the journal's open segment fills, so this takes the mean over one segment's worth of turns. */
async function cpuPerTurn(agent) {
  const before = await cpuWhenQuiet(agent.roam);
  for (let turn = 0; turn < TURNS_PER_SEGMENT; turn++) await takeTurn(agent).then(() => agent.roam.sessions());
  return ((await cpuWhenQuiet(agent.roam)) - before) / TURNS_PER_SEGMENT;
}

/** Each trial begins with a quiet server, and returns milliseconds. */
const TRIALS = {
  'one more turn': (agent) => timed(() => takeTurn(agent)),
  'a respawn': respawn,
  'opening its conversation': (agent) => timed(() => agent.roam.api.get(`/sessions/${agent.id}/conversation`)),
  'a restart of the server, and then a respawn': async (agent) => {
    await takeTurn(agent);
    await agent.stop();
    await agent.roam.down();
    return timed(() => agent.roam.up().then(() => startAgain(agent)));
  },
};

async function compareAgents(few, many) {
  const rows = [];
  for (const [work, trial] of Object.entries(TRIALS)) {
    const run = (agent) => () => cpuWhenQuiet(agent.roam).then(() => trial(agent));
    const times = await inTurns(7, { few: run(few), many: run(many) });
    const subject = rows.length === 0 ? `An agent with ${count(TURNS.many)} turns` : 'The same';
    rows.push([`${subject}: ${work}`, 'ms', times.many, `${TURNS.few} turns`, times.few, TARGET]);
  }
  const cpu = [await cpuPerTurn(many), await cpuPerTurn(few)];
  const work = "The same: the server's CPU time for a turn, with its git and its background work";
  return [...rows, [work, 'ms', cpu[0], `${TURNS.few} turns`, cpu[1], TARGET]];
}

const inTwoHomes = (work) => using(new Roam(), (few) => using(new Roam(), (many) => work({ few, many })));

export function longAgent() {
  return inTwoHomes(async (homes) => {
    const agents = { few: await dispatchAgent(homes.few), many: await dispatchAgent(homes.many) };
    for (const size of ['many', 'few']) for (let turn = 0; turn < TURNS[size]; turn++) await takeTurn(agents[size]);
    return compareAgents(agents.few, agents.many);
  });
}

async function addEndedAgents(roam, total) {
  roam.write('state/config.toml', `agents.brief.command = ["sh", "-c", "seq 1000"]`);
  let left = total;
  const dispatchInTurn = async () => {
    while (left > 0) await roam.dispatch({ agent: 'brief', name: `ended-${left--}` });
  };
  await roam.up();
  await Promise.all([dispatchInTurn(), dispatchInTurn()]);
}

export function endedAgents() {
  return inTwoHomes(async (homes) => {
    for (const size of ['few', 'many']) await addEndedAgents(homes[size], ENDED[size]);
    const compare = (measure) => {
      const run = (roam) => () => cpuWhenQuiet(roam).then(() => roam.down().then(() => measure(roam)));
      return inTurns(5, { few: run(homes.few), many: run(homes.many) });
    };
    const start = await compare((roam) => timed(() => roam.up()));
    const cpu = await compare((roam) => roam.up().then(() => cpuWhenQuiet(roam)));
    const against = `${ENDED.few} ended agents`;
    return [
      [`\`roam up\` with ${count(ENDED.many)} ended agents`, 'ms', start.many, against, start.few],
      ["The same: the server's CPU time until it is quiet", 'ms', cpu.many, against, cpu.few],
    ];
  });
}
