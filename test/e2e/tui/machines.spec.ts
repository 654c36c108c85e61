import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/laptop.ts';
import { alt, ctrl, hides, KEYS, openDashboard, SMALL, selected } from '../../support/terminal-dashboard.ts';

const nightly = { tag: '@nightly' };
const F8 = '\x1b[19~';

test("a task for another machine runs in the folder's repository there", async ({ roam, project, laptop }) => {
  const terminal = await openDashboard(roam, { cwd: project.main.at('src').path });
  terminal.type('@lap');
  await terminal.shows(/@laptop +machine/);
  terminal.type('\tWork over there');
  await terminal.shows("in this folder's repository on laptop");
  terminal.type('\r');
  await terminal.shows(/work-over-there .* laptop +app/);
  const [{ cwd }] = await laptop.sessions();
  expect(cwd).toMatch(new RegExp(`^${laptop.folder}/.*/src$`));
});

test('the options and a new session take a machine, and no folder of this one', nightly, async ({ roam, laptop }) => {
  const terminal = await openDashboard(roam, SMALL);
  terminal.type(alt('m'));
  await terminal.shows('Machine');
  terminal.type(`\t\t\t${KEYS.down.repeat(3)}\r`);
  await terminal.shows('scripted · on laptop · Alt+M');
  terminal.type('Work nowhere\r');
  await terminal.shows(/✗.*repository/s);
  expect(await roam.sessions()).toEqual([]);

  terminal.type(`${alt('n')}sh -c "pwd; cat"\t\t\t\t${KEYS.down}\r`);
  await terminal.shows(new RegExp(`^${laptop.folder}$`, 'm'));
  expect(terminal.received).not.toContain('\x1b]7;');
});

test(
  'two sessions of one name are told apart, filtered, grouped and found',
  nightly,
  async ({ roam, scripted, laptop }) => {
    for (const one of [scripted, laptop.scripted]) await one.dispatch({ name: 'fix', prompt: 'Find the needle' });
    const terminal = await openDashboard(roam, SMALL);
    await terminal.shows(/fix .* local /);
    await terminal.shows(/fix .* laptop /);
    terminal.type('m:lap');
    await hides(terminal, /fix .* local /);
    terminal.type(ctrl('u') + ctrl('s').repeat(3));
    await terminal.shows(/by machine.*▾ local 1.*▾ laptop 1/s);
    terminal.type(`${ctrl('f')}laptop:fix`);
    await terminal.shows(/^ ❯ . fix +laptop/m);
    terminal.type(`${ctrl('u')}needle${ctrl('f')}`);
    await terminal.shows('fix on laptop');
    await terminal.shows('fix on local');
  },
);

test(
  'a closed laptop keeps its rows, takes a message and nothing else, and comes back',
  nightly,
  async ({ roam, fleet, laptop }) => {
    const agent = await laptop.scripted.dispatch({ name: 'asking', prompt: 'Ask [permission]' });
    const terminal = await openDashboard(roam, SMALL);
    await terminal.shows('1 needs input');
    await fleet.disconnect(laptop);
    await terminal.shows(/laptop is unreachable, last seen just now.*▾ Unreachable 1.*⊘ asking +Needed input/s);
    await hides(terminal, '1 needs input');
    terminal.type(ctrl('x'));
    await terminal.shows('so it cannot be stopped');
    terminal.type(ctrl('r'));
    await terminal.shows('so that cannot be done now');
    for (const key of [alt('t'), alt('h'), ctrl('p')]) {
      terminal.type(key);
      await terminal.shows('Results from "laptop" are missing');
      terminal.type(KEYS.escape);
      await selected(terminal, 'asking');
    }
    terminal.type(' ');
    await terminal.shows('Messages wait for it');
    terminal.type('y\r');
    await terminal.shows('so only a message can be sent now');
    terminal.type(`${ctrl('u')}Then run the tests\r`);
    await terminal.shows('[held] Then run the tests');

    await fleet.reconnect(laptop);
    await terminal.shows('1 needs input');
    terminal.type('y\r');
    await laptop.scripted.hears(agent, 'Then run the tests');
  },
);

test(
  'an attach names the machine that is away, drops keys, and comes back',
  nightly,
  async ({ roam, fleet, laptop }) => {
    await roam.shell('work');
    await laptop.shell('work');
    const terminal = roam.inTerminal(['attach', 'laptop:work']);
    await terminal.shows('ready$');
    terminal.type(F8);
    await terminal.shows(/work +local +.*work +laptop +.*You are here/s);
    terminal.type(KEYS.escape);
    await hides(terminal, 'Switch to');
    await fleet.disconnect(laptop);
    await terminal.shows('"laptop" is unreachable, so keys are not sent');
    terminal.type('echo too-late\r');
    const late = roam.inTerminal(['attach', 'laptop:work']);
    await late.shows('"laptop" is unreachable');

    await fleet.reconnect(laptop);
    await hides(terminal, 'roam:');
    terminal.type('echo back-$((1 + 1))\r');
    await late.shows('back-2');
    expect(await laptop.logs('work')).not.toContain('too-late');
    terminal.type(KEYS.detach);
    await terminal.shows('detached from "laptop:work"');
  },
);

test(
  'a move can be cancelled while it waits, and an attach follows one that happens',
  nightly,
  async ({ roam, project, laptop }) => {
    const agent = await project.dispatch({ name: 'work', prompt: '[hold never]' });
    await agent.reaches('working');
    const attached = roam.inTerminal(['attach', 'work']);
    const terminal = await openDashboard(roam, SMALL);
    await selected(terminal, 'work');
    terminal.type(`${alt('g')}\r`);
    await terminal.shows('Alt+G cancels the move');
    await attached.shows('Moves to laptop when its turn ends');
    terminal.type(alt('g'));
    await terminal.shows('“work” stays on local.');
    await hides(terminal, 'Alt+G cancels');

    terminal.type(`${alt('g')}\t${KEYS.down}\r`);
    await terminal.shows('“work” has moved to laptop.');
    await agent.reaches('idle', 'completed');
    await hides(attached, 'roam:');
    await attached.shows(/^>/m);
    attached.type('Typed after the move');
    await expect.poll(() => laptop.scripted.input(agent)).toContain('Typed after the move');
  },
);

test('the view of machines adds, drains and removes one, and leaves a hub', nightly, async ({ roam, stranger }) => {
  const terminal = await openDashboard(roam, SMALL);
  terminal.type(alt('o'));
  await terminal.shows(/local +this server · roam \d.*load \d/s);
  terminal.type(`alaptop\t${(await stranger.api.post('/pairings')).url}\r`);
  await terminal.shows(/laptop +http:.*Added “laptop”/s);
  terminal.type(`${KEYS.down}dy`);
  await terminal.shows('takes no new agents');
  terminal.type('d');
  await terminal.shows('“laptop” takes agents again.');
  terminal.type(`${ctrl('x')}y`);
  await terminal.shows('Removed “laptop”.');
  await hides(terminal, /laptop +http:/);

  terminal.type('j');
  await terminal.shows('roam join');
  const copied = Buffer.from(/\x1b\]52;c;([\w+/=]+)/.exec(terminal.received)[1], 'base64').toString();
  await stranger.api.post('/hub', { name: 'laptop', link: /^roam join '(.*)'$/.exec(copied)[1] });
  await terminal.shows(/laptop +dials in/);

  const joined = await openDashboard(stranger, SMALL);
  joined.type(alt('o'));
  await joined.shows('has joined the hub');
  joined.type('ly');
  await joined.shows('Left the hub');
  await hides(joined, 'has joined the hub');
});

test(
  'a task that waits for a machine says why, and an attach waits with it',
  nightly,
  async ({ roam, scripted, project, fleet, stranger }) => {
    scripted.configure('max_working = 1');
    await fleet.disconnect(await fleet.add('laptop', 'join', stranger));
    await (await scripted.dispatch({ name: 'busy', prompt: '[hold never]' })).reaches('working');
    const terminal = await openDashboard(roam, { cwd: project.main.path });
    terminal.type(`@auto Wait for room${KEYS.altEnter}`);
    await terminal.shows(/on auto.*Waiting for a machine.*laptop: it is unreachable/s);
    const attached = roam.inTerminal(['attach', 'wait-room']);
    await attached.shows('waiting for a machine with room');

    await fleet.reconnect(stranger);
    await terminal.shows('on laptop');
    await hides(attached, 'roam:');
    await attached.shows(/^>/m);
  },
);
