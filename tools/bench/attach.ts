import { setTimeout as delay } from 'node:timers/promises';
import { startRoam } from './contenders.ts';
import { inTerminal } from './screen.ts';
import { overSocket } from './sockets.ts';
import { gate, inTurns, logFile, timed, UNTIL_PARSED, using } from './work.ts';

const ROUNDS = 31;

async function paintTime(open) {
  const start = performance.now();
  const screen = open();
  await screen.shows('END');
  const time = performance.now() - start;
  await screen.close();
  await delay(50);
  return time;
}

export function attach() {
  return using(startRoam(), async (roam) => {
    for (const lines of [10_000, 1_000_000]) {
      const parsed = gate();
      await roam.start(`${lines}`, `cat ${logFile(lines)}; echo END; ${UNTIL_PARSED}; ${parsed.scriptOpens}; cat`);
      await parsed.opened();
    }
    await delay(5000);
    const [short, long] = [await roam.address('10000'), await roam.address('1000000')];
    const time = await inTurns(ROUNDS, {
      short: () => paintTime(() => overSocket(short)),
      long: () => paintTime(() => overSocket(long)),
      cli: () => paintTime(() => roam.attach('1000000')),
      node: () => timed(() => inTerminal([process.execPath, '-e', '0'], roam.env).exited),
    });
    return [
      ['Attach to a painted screen, 1,000,000 lines', 'ms', time.long, '10,000 lines', time.short, 1.2],
      ['`roam attach`, from start to painted screen', 'ms', time.cli, '`node -e 0`', time.node, 2.5],
    ];
  });
}
