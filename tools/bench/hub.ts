// Measures a hub: with many simulated machines, and as a relay for a real one.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { Roam } from '../../test/support/roam.ts';
import { memoryOf, startRoam } from './contenders.ts';
import { echoTime, ROUNDS } from './echo.ts';
import { cpuMs } from './footprint.ts';
import { timeInBrowser, timeInTerminal } from './painted-change.ts';
import { inTurns, median, percentile, timed, using } from './work.ts';

const SESSIONS_EACH = 50;
const CHANGES_PER_SECOND = 200;
/** Long enough for V8 to have given back the memory that the joins took. */
const REST_MS = 90_000;
const IDLE_MS = 60_000;
const TARGET_MS = 300;
const SECRET = 'the-secret-of-the-benchmark';

/** A hub whose `order` drives its simulated machines. Their sessions are copies of a real working agent's. */
async function startHub() {
  const roam = new Roam();
  const agent = JSON.stringify(['bash', '-c', String.raw`printf '\033]7501;state=working\007'; exec cat`]);
  roam.write(
    'state/config.toml',
    `join_token_file = "${roam.write('secret', SECRET)}"\nagents.still.command = ${agent}\n`,
  );
  const real = await roam.dispatch({ agent: 'still' });
  const template = await real.reaches('working');
  await real.remove({ force: true });
  const status = await roam.status();

  const simulator = fork(new URL('simulated-machines.ts', import.meta.url));
  roam.cleanUps.push(() => simulator.disconnect());
  const order = (message) => Promise.all([once(simulator, 'message'), simulator.send(message)]);
  async function growTo(count) {
    await order({
      order: 'grow',
      count,
      url: status.url,
      secret: SECRET,
      status,
      template,
      sessionCount: SESSIONS_EACH,
    });
    const events = await roam.api.socket('/events');
    const isWhole = ({ machines }) => machines?.filter(({ reachable }) => reachable).length === count + 1;
    for await (const frame of events.follow(AbortSignal.timeout(60_000))) if (isWhole(frame)) break;
    events.close();
  }
  return Object.assign(roam, { order, growTo, pid: status.pid });
}

function footprintWith(count) {
  return using(startHub(), async (hub) => {
    if (count > 0) await hub.growTo(count);
    await delay(REST_MS);
    const before = cpuMs([hub.pid]);
    await delay(IDLE_MS);
    return { cpu: ((cpuMs([hub.pid]) - before) / IDLE_MS) * 100, memory: memoryOf([hub.pid]) };
  });
}

function delaysWith(count) {
  return using(startHub(), async (hub) => {
    await hub.growTo(count);
    await hub.order({ order: 'beBusy', perSecond: (CHANGES_PER_SECOND * count) / 100 });
    const change = (asks) => hub.order({ order: 'ask', asks });
    const total = count * SESSIONS_EACH;
    const terminal = await timeInTerminal(hub, `Working ${total}`, change);
    await terminal.screen.close();
    const web = await timeInBrowser(hub, `${total} working`, change);
    await web.browser.close();
    const lists = [];
    while (lists.length < 5) lists.push(await timed(() => hub.ok(['ls'])));
    return { terminal: percentile(terminal.changes, 0.95), web: percentile(web.changes, 0.95), ls: median(lists) };
  });
}

export async function hub() {
  const [hundred, most] = [await delaysWith(100), await delaysWith(250)];
  const target = ['the target', TARGET_MS, 1];
  return [
    [
      '100 machines of 50 sessions: a change of state on the terminal dashboard, p95',
      'ms',
      hundred.terminal,
      ...target,
    ],
    ['The same, on the web dashboard', 'ms', hundred.web, ...target],
    ['The same: `roam ls`', 'ms', hundred.ls],
    ['250 machines of 50 sessions: a change of state on the terminal dashboard, p95', 'ms', most.terminal],
    ['The same, on the web dashboard', 'ms', most.web],
    ['The same: `roam ls`', 'ms', most.ls],
  ];
}

/** The four hubs are idle, so they can be measured at the same time. */
export async function hubFootprint() {
  const [none, few, many, most] = await Promise.all([0, 25, 100, 250].map(footprintWith));
  return [
    ["A hub's memory with 100 machines of 50 sessions", 'MB', many.memory, '25 machines', few.memory, 4],
    ['The same with 250 machines', 'MB', most.memory, '100 machines', many.memory, 2.5],
    ['The same with none', 'MB', none.memory],
    ["A hub's idle CPU with 100 machines of 50 sessions", '% of a core', many.cpu, '25 machines', few.cpu, 4],
    ['The same with 250 machines', '% of a core', most.cpu, '100 machines', many.cpu, 2.5],
  ];
}

/** A real machine, whose sessions the client reaches through a hub. `how` is `url` or `join`. */
async function startBehindHub(how) {
  const [machine, hub] = [await startRoam(), new Roam()];
  if (how === 'url')
    await hub.api.post('/machines', { name: 'box', address: (await machine.api.post('/pairings')).url });
  else await machine.api.post('/hub', { name: 'box', link: (await hub.api.post('/join-tokens', {})).url });
  const { url, token } = await hub.device();
  return {
    ...machine,
    address: async (name) => ({ url, token, name: `box:${name}` }),
    dispose: () => hub.dispose().then(machine.dispose),
  };
}

export async function hubEcho() {
  const starts = { direct: startRoam, url: () => startBehindHub('url'), join: () => startBehindHub('join') };
  const measure = (share, isFlooded) =>
    inTurns(
      ROUNDS,
      Object.fromEntries(
        Object.entries(starts).map(([name, start]) => [name, () => echoTime(start, share, isFlooded)]),
      ),
    );
  const [quiet, flooded] = [await measure(0.5), await measure(0.99, true)];
  const floodedMedian = await measure(0.5, true);
  return [
    ['Key echo without a hub, median', 'ms', quiet.direct],
    ['What a hub adds, for a machine at a URL', 'ms', quiet.url - quiet.direct, 'the target', 2, 1],
    ['The same, for a machine that dials in', 'ms', quiet.join - quiet.direct, 'the target', 2, 1],
    ...['url', 'join'].flatMap((how) => [
      [
        `Key echo while another remote session floods (${how}), median`,
        'ms',
        floodedMedian[how],
        'no flood',
        quiet[how],
      ],
      ['The same, p99', 'ms', flooded[how], 'the same flood without a hub', flooded.direct],
    ]),
  ];
}
