import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import pty from 'node-pty';
import { PEERS, startRoam, startTmux } from './contenders.ts';
import { SIZE } from './screen.ts';
import { overSocket } from './sockets.ts';
import { gate, inTurns, linesIn, logFile, median, timed, UNTIL_PARSED, using } from './work.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 7);

/** Lets processes finish starting before the timing begins. */
const QUIET_MS = 500;

const VIEWERS = {
  none: async () => [],
  terminal: async (contender) => [contender.attach('log')],
  frozen: async (contender) => [contender.attach('log'), contender.attach('log')],
  socket: async (contender) => [overSocket(await contender.address('log'))],
};

function floodTime(start, viewers, log, skips = []) {
  return using(start(), async (contender) => {
    const [go, parsed] = [gate(), gate()];
    const script = `echo READY; ${go.scriptWaits}; cat ${log}; echo END; ${UNTIL_PARSED}; ${parsed.scriptOpens}; cat`;
    await contender.start('log', script);
    const screens = await VIEWERS[viewers](contender);
    await Promise.all(screens.map((screen) => screen.shows('READY')));
    await delay(QUIET_MS);
    screens[1]?.freeze();

    const time = await timed(() => Promise.all([go.open(), parsed.opened(), screens[0]?.shows('END')]));
    skips.push(screens[0]?.skips);
    for (const screen of screens) await screen.close();
    const history = await contender.history?.('log');
    if (history !== undefined && history !== `READY\n${stripVTControlCharacters(readFileSync(log, 'utf8'))}END\n`)
      throw new Error('The journal does not match what was printed.');
    return time;
  });
}

async function barePtyTime(log) {
  const go = gate();
  const child = pty.spawn('bash', ['-c', `${go.scriptWaits}; cat ${log}`], { ...SIZE, encoding: null });
  await delay(QUIET_MS);
  return timed(() => Promise.all([go.open(), new Promise((resolve) => child.onExit(resolve))]));
}

export async function flood() {
  const log = logFile(linesIn(32e6));
  const skips = { terminal: [], socket: [] };
  const roam = (viewers) => () => floodTime(startRoam, viewers, log, skips[viewers]);
  const tmux = (viewers) => PEERS.tmux && (() => floodTime(startTmux, viewers, log));
  const time = await inTurns(ROUNDS, {
    bare: () => barePtyTime(log),
    roam: roam('terminal'),
    tmux: tmux('terminal'),
    frozen: roam('frozen'),
    roamAlone: roam('none'),
    tmuxAlone: tmux('none'),
    roamSocket: roam('socket'),
    ttyd: PEERS.ttyd && tmux('socket'),
  });
  return [
    ['32 MB log, to an attached terminal', 'ms', time.roam, 'tmux', time.tmux, 0.5],
    ['The same, against the limit', 'ms', time.roam, 'bare PTY', time.bare],
    ['The same, to a WebSocket client', 'ms', time.roamSocket, 'ttyd + tmux', time.ttyd, 1],
    ['The same: times that the terminal was skipped ahead', 'times', median(skips.terminal)],
    ['The same: times that the WebSocket client was', 'times', median(skips.socket)],
    ['The same, with no client', 'ms', time.roamAlone, 'tmux', time.tmuxAlone, 1],
    ['The same, with one more client, frozen', 'ms', time.frozen, 'roam without it', time.roam, 1.1],
  ];
}
