// The kinds of fault, a seeded plan of them, and the loop that carries the plan out.

import { setTimeout as delay } from 'node:timers/promises';
import fc from 'fast-check';
import { expect } from '../../support/expect.ts';
import { type MoveWatch, STEPS } from './move-watch.ts';
import type { Server, Servers } from './servers.ts';

/** Returns false if the process has ended meanwhile. */
function signal(pid: number, name: string) {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

const kill = (pids: number[]) => pids.filter((pid) => signal(pid, 'SIGKILL')).length > 0;

/** A `roam up` fails if its server is killed or frozen as it starts. */
const restart = ({ roam }: Server) =>
  expect.poll(async () => (await roam.run(['up'])).stderr, { timeout: 120_000 }).not.toMatch(/^roam: /m);

/** Each returns the function that repairs it, or else whether it found anything to hit. */
const KINDS = {
  partition: ({ network }, { host }) => network.block(host, ['to', 'from'], 'blackhole'),
  'one-way partition': ({ network }, { host }, luck) => network.block(host, [luck % 2 ? 'to' : 'from'], 'blackhole'),
  'no route': ({ network }, { host }) => network.block(host, ['to', 'from'], 'unreachable'),
  delay: ({ network }, { host }) => network.delay(host),
  reset: ({ network }, { host }) => network.reset(host),
  // The hub has to start the server that it reaches over SSH.
  kill: ({ overSsh }, server) => kill(server.processesWith('serve')) && (server === overSsh || (() => restart(server))),
  freeze(_, server) {
    const frozen = server.processesWith('serve').filter((pid) => signal(pid, 'SIGSTOP'));
    const thaw = () => server.processesWith('serve').map((pid) => frozen.includes(pid) && signal(pid, 'SIGCONT'));
    return frozen.length > 0 && thaw;
  },
  'kill of ssh': ({ hub }) => kill(hub.processesWith('-M')),
  "kill of sshd's connection": (servers) => kill(servers.sshdConnections()),
} satisfies Record<string, (servers: Servers, server: Server, luck: number) => unknown>;

const SSH_KINDS = ['kill of ssh', "kill of sshd's connection"];
/** Faults are dealt from shuffled copies of this deck, so that even a short run has every kind. */
const DECK = [
  ...Object.keys(KINDS),
  ...['partition', 'partition', 'one-way partition', 'one-way partition', 'delay', 'delay', 'delay', 'reset', 'kill'],
];

/** Every so many faults, one waits for a move to be in a certain step, and then hits that move. */
const AIMED_EVERY = 5;
/** Every so many faults, a machine stays silent for longer than the hub waits. */
const LONG_EVERY = 100;
const LONG_KINDS = ['partition', 'freeze', 'one-way partition'];
/** A round ends when all of its faults have hit, which takes a move in each step. So a slow computer tests moves too. */
const ROUND = 50;
/** This only bounds a failure. */
const HIT_LIMIT_MS = 300_000;

export function planFaults(seed: number, count: number) {
  const sample = (arbitrary) => fc.sample(fc.noBias(arbitrary), { seed, numRuns: count });
  const kinds = sample(fc.shuffledSubarray(DECK, { minLength: DECK.length })).flat();
  const choices = fc.record({ pauseMs: fc.nat(500), percent: fc.nat(100), target: fc.nat(1000), luck: fc.nat(1000) });
  return sample(choices).map((choice, index) => {
    const isLong = index % LONG_EVERY === LONG_EVERY / 2 + 1;
    return {
      ...choice,
      isLong,
      kind: isLong ? LONG_KINDS[Math.floor(index / LONG_EVERY) % LONG_KINDS.length] : kinds[index],
      lastsMs: isLong ? 17_000 + 20 * choice.luck : 50 + choice.luck,
      aim:
        isLong || index % AIMED_EVERY === 0
          ? STEPS[(isLong ? choice.target : index / AIMED_EVERY) % STEPS.length]
          : undefined,
    };
  });
}

type Fault = ReturnType<typeof planFaults>[number];

export class Faults {
  /** What has been done so far. `steps` are those of the moves that the fault's machine had a part in. */
  readonly done: { time: string; kind: string; on: string; lastsMs?: number; isLong: boolean; steps: string[] }[] = [];
  private readonly repairs: Promise<unknown>[] = [];
  private readonly ended = new AbortController();
  private readonly fail = (error: unknown) => this.ended.abort(error);
  private readonly servers: Servers;
  private readonly moves: MoveWatch;

  constructor(servers: Servers, moves: MoveWatch) {
    this.servers = servers;
    this.moves = moves;
    servers.cleanUps.push(() => {
      this.ended.abort();
      return Promise.all(this.repairs);
    });
  }

  /** Resolves once every fault has been repaired. Faults overlap, since none waits for the repair of another. */
  async run(plan: Fault[], afterRound: (count: number) => void) {
    const { signal } = this.ended;
    for (let first = 0; first < plan.length; first += ROUND) {
      const hits = [];
      for (const fault of plan.slice(first, first + ROUND)) {
        await delay(fault.pauseMs);
        hits.push(this.hit(fault).catch(this.fail));
      }
      await Promise.all(hits);
      signal.throwIfAborted();
      afterRound(this.done.length);
    }
    await Promise.all(this.repairs);
    signal.throwIfAborted();
  }

  /** A fault that finds nothing to hit, such as the kill of a server that is down, is tried again. */
  private async hit(fault: Fault) {
    const { kind, target, luck, lastsMs, isLong } = fault;
    const deadline = Date.now() + HIT_LIMIT_MS;
    for (let tries = 0; Date.now() < deadline; tries++, await delay(100)) {
      const victims = await this.findVictims(fault);
      this.ended.signal.throwIfAborted();
      const server = victims[(target + tries) % victims.length];
      if (!server) continue;
      const entry = { time: new Date().toISOString(), kind, on: server.name, steps: this.moves.stepsOn(server) };
      const repair = await KINDS[kind](this.servers, server, luck);
      if (!repair) continue;
      this.done.push({ ...entry, isLong, ...(repair !== true && { lastsMs }) });
      if (repair !== true) this.repairs.push(delay(lastsMs).then(repair).catch(this.fail));
      return;
    }
    throw new Error(`The fault ${JSON.stringify(fault)} has found nothing to hit.`);
  }

  private async findVictims({ kind, aim, percent, isLong }: Fault): Promise<Server[]> {
    const { all, hub, overSsh } = this.servers;
    const move = aim && (await this.moves.reaches(aim, percent / 100));
    if (aim && !move) return [];
    return all
      .filter((server) => !move || [move.from, move.to, hub].includes(server))
      .filter((server) => !SSH_KINDS.includes(kind) || server === overSsh)
      .filter((server) => !isLong || server !== hub);
  }
}
