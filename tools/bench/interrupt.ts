import { setTimeout as delay } from 'node:timers/promises';
import { badLink } from '../../test/support/bad-link.ts';
import { startRoam } from './contenders.ts';
import { overSocket } from './sockets.ts';
import { inTurns, timed, using } from './work.ts';

const LINK = { delayMs: 25, bytesPerSecond: 100_000 };
const FLOOD_MS = 4000;

function interruptTime() {
  return using(startRoam(), async (roam) => {
    await roam.start('flood', 'trap : INT; echo READY; read; yes; echo; echo PROMPT; cat');
    const address = await roam.address('flood');
    const link = await badLink(roam, Number(new URL(address.url).port), LINK);
    const screen = overSocket({ ...address, url: `http://127.0.0.1:${link.port}` });
    await screen.shows('READY');
    screen.type('\r');
    await delay(FLOOD_MS);
    const time = await timed(() => Promise.all([screen.type('\x03'), screen.shows('PROMPT')]));
    screen.close();
    return time;
  });
}

export async function interrupt() {
  const time = await inTurns(5, { roam: interruptTime });
  return [['Ctrl+C to a prompt in a flood, over 100 KB/s', 'ms', time.roam, 'the target', 1000, 1]];
}
