import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { memoryOf, PEERS, startRoam, startTmux } from './contenders.ts';
import { gate, logFile, UNTIL_PARSED, using } from './work.ts';

/** Memory is measured this long after the last output, because V8 is slow to give memory back. */
const REST_MS = 20_000;
const LONG_REST_MS = 60_000;
/** Long enough to always include the one full garbage collection that V8 runs in the server after the sessions start. */
const IDLE_MS = 120_000;

function memoryWith(starting, lines) {
  return using(starting, async (contender) => {
    for (let count = 0; count < 20; count++) {
      const parsed = gate();
      await contender.start(`s${count}`, `cat ${logFile(lines)}; ${UNTIL_PARSED}; ${parsed.scriptOpens}; exec cat`);
      await parsed.opened();
    }
    const pids = await contender.pids();
    await delay(REST_MS);
    const early = memoryOf(pids);
    await delay(LONG_REST_MS - REST_MS);
    return { early, late: memoryOf(pids) };
  });
}

export async function memory() {
  const roam = await memoryWith(startRoam(), 50_000);
  const tmux = PEERS.tmux && (await memoryWith(startTmux({ historyLines: 60_000 }), 50_000));
  const million = await memoryWith(startRoam(), 1_000_000);
  return [
    ['Memory, 20 sessions of 50,000 lines, after 20 s', 'MB', roam.early, 'tmux', tmux?.early, 0.8],
    ['The same, after 60 s', 'MB', roam.late, 'tmux', tmux?.late, 0.8],
    ['The same, with 1,000,000 lines each', 'MB', million.late, '50,000 lines', roam.late, 1.1],
  ];
}

/** Time on a CPU, over all threads. */
export function cpuMs(pids) {
  const threads = pids.flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`));
  return threads.reduce((sum, thread) => sum + Number.parseInt(readFileSync(`${thread}/schedstat`), 10) / 1e6, 0);
}

export function idle() {
  return using(startRoam(), async (roam) => {
    for (let count = 0; count < 200; count++) await roam.start(`s${count}`, 'exec bash --norc');
    const pids = await roam.pids();
    await delay(REST_MS);
    const before = cpuMs(pids);
    await delay(IDLE_MS);
    return [['200 idle sessions', '% of a core', ((cpuMs(pids) - before) / IDLE_MS) * 100, 'the target', 1, 1]];
  });
}
