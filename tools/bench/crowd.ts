import { setTimeout as delay } from 'node:timers/promises';
import { PEERS, startRoam, startTmux } from './contenders.ts';
import { overSocket } from './sockets.ts';
import { gate, percentile, using } from './work.ts';

const CLIENTS = 100;
const PRINTING_MS = 15_000;

/** Ten lines of 100 bytes every 10 ms, each with the time at which it was printed. */
const PRINTER = `let lines = 0; const start = Date.now();
  setInterval(() => {
    let text = "";
    for (; lines < Date.now() - start; lines++) text += ("@" + Date.now()).padEnd(99, "-=") + "\\n";
    process.stdout.write(text);
  }, 10)`;

function lagOf(start) {
  return using(start(), async (contender) => {
    const go = gate();
    await contender.start('busy', `echo READY; ${go.scriptWaits}; exec ${process.execPath} -e '${PRINTER}'`);
    const address = await contender.address('busy');
    const screens = Array.from({ length: CLIENTS }, () => overSocket(address));
    await Promise.all(screens.map((screen) => screen.shows('READY')));
    await go.open();
    await Promise.all(screens.map((screen) => screen.shows('@')));

    // Lag is sampled at fixed times, so that a client which gets no output counts too.
    const lags = [];
    for (const end = Date.now() + PRINTING_MS; Date.now() < end; await delay(100)) {
      for (const { xterm } of screens) {
        const { active } = xterm.buffer;
        const row = active.getLine(active.baseY + Math.max(active.cursorY - 1, 0)).translateToString();
        lags.push(Date.now() - (Number.parseInt(row.slice(1), 10) || 0));
      }
    }
    for (const screen of screens) screen.close();
    return { lag: percentile(lags, 0.99), skipped: screens.filter(({ skips }) => skips > 0).length };
  });
}

export async function crowd() {
  const roam = await lagOf(startRoam);
  const ttyd = PEERS.tmux && PEERS.ttyd && (await lagOf(startTmux));
  return [
    ['100 clients at 100 KB/s: how far behind, p99', 'ms', roam.lag, 'ttyd + tmux', ttyd?.lag],
    ['The same: clients that had output skipped', 'clients', roam.skipped],
  ];
}
