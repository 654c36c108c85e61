import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { PEERS, startRoam, startTmux } from './contenders.ts';
import { overSocket } from './sockets.ts';
import { gate, inTurns, logFile, percentile, timed, using } from './work.ts';

export const ROUNDS = Number(process.env.ROUNDS ?? 5);
const KEYS = 500;
/** The pause between keys. It is shorter than a typist's, but long enough for every process to go back to sleep. */
const BETWEEN_KEYS_MS = 10;

/** Floods another session, which has a client of its own. */
async function startFlood(contender) {
  const go = gate();
  await contender.start('flood', `echo READY; ${go.scriptWaits}; while :; do cat ${logFile(50_000)}; done`);
  const watcher = fork(new URL('watcher.ts', import.meta.url));
  watcher.send(await contender.address('flood'));
  await once(watcher, 'message');
  await go.open();
  return watcher;
}

export function echoTime(start, share, isFlooded) {
  return using(start(), async (contender) => {
    await contender.start('echo', 'stty raw -echo; printf "READY\\r\\n"; exec cat');
    const screen = overSocket(await contender.address('echo'));
    await screen.shows('READY');
    const watcher = isFlooded && (await startFlood(contender));
    await delay(500);

    const times = [];
    for (let count = 0; count < KEYS; count++) {
      const key = 'xyz'[count % 3];
      const echoed = new Promise((resolve) => (screen.onDrawn = (output) => output.includes(key) && resolve()));
      times.push(await timed(() => Promise.all([screen.type(key), echoed])));
      await delay(BETWEEN_KEYS_MS);
    }
    screen.close();
    if (watcher) watcher.disconnect();
    return percentile(times, share);
  });
}

export async function echo() {
  const hasPeer = PEERS.tmux && PEERS.ttyd;
  const time = await inTurns(ROUNDS, {
    roam: () => echoTime(startRoam, 0.5),
    ttyd: hasPeer && (() => echoTime(startTmux, 0.5)),
    roamFlooded: () => echoTime(startRoam, 0.99, true),
    ttydFlooded: hasPeer && (() => echoTime(startTmux, 0.99, true)),
  });
  return [
    ['Key echo over WebSocket, median', 'ms', time.roam, 'ttyd + tmux', time.ttyd, 1.2],
    ['Key echo, p99, while another session floods', 'ms', time.roamFlooded, 'ttyd + tmux', time.ttydFlooded, 1.2],
  ];
}
