import { existsSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expectNothingCovered } from '../../support/covering.ts';
import { expect, needs } from '../../support/fixtures.ts';
import { test } from '../../support/laptop.ts';
import { setUpSsh } from '../../support/machines.ts';
import { button, openSession, pageShows, pairPage, typeLine } from '../../support/page.ts';
import { imitateClaude, saveConversation } from '../../support/saved-conversations.ts';
import { input, items, notices, openDashboard, peek, press, replyBox, row } from '../../support/web-dashboard.ts';

const nightly = { tag: '@nightly' };

const menuItem = (page, name) => page.getByRole('menuitem', { name });
const machineRow = (page, name) =>
  page
    .getByRole('list', { name: 'Machines' })
    .getByRole('listitem')
    .filter({ has: page.getByText(name, { exact: true }) });

async function openMachines(page) {
  await button(page, 'Settings').click();
  await menuItem(page, 'Machines').click();
}

async function pick(page, picker: string, choice: string | RegExp) {
  await page.getByRole('button', { name: new RegExp(`^${picker}:`) }).click();
  await page.getByRole('menuitemradio', { name: choice }).click();
}

async function expectSound(page, screen: string) {
  await expectNothingCovered(page, screen);
  const { violations } = await new AxeBuilder({ page }).exclude('[data-live-announcer]').analyze();
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
    screen,
  ).toEqual([]);
}

test('a closed laptop keeps its rows, takes a message but no answer, and comes back', async ({
  page,
  roam,
  fleet,
  laptop,
}) => {
  const agent = await laptop.scripted.dispatch({ name: 'asking', prompt: 'Ask [permission]' });
  await openDashboard(page, roam);
  await expect(row(page, 'asking')).toContainText(/laptop.*Needs input/);
  await row(page, 'asking').click();
  await expect(button(page, 'Approve')).toBeEnabled();

  await fleet.disconnect(laptop);
  await expect(page.getByText('laptop is unreachable, last seen just now')).toBeVisible();
  await expect(row(page, 'asking')).toContainText(/Needed input.*Unreachable.*last seen just now/);
  await expect(page).toHaveTitle('Sessions · roam');
  await expect(button(page, 'Approve')).toBeDisabled();
  await typeLine(page, 'y');
  await expect(notices(page)).toContainText('Its machine “laptop” is unreachable, so only a message can be sent now.');
  await replyBox(page).fill('');
  await typeLine(page, 'Then run the tests');
  await expect(peek(page).getByRole('list', { name: 'Messages' })).toContainText(/held.*Then run the tests/);

  await fleet.reconnect(laptop);
  await expect(page.getByText('is unreachable, last seen')).toHaveCount(0);
  expect((await agent.show()).state).toBe('needs-input');
  await button(page, 'Approve').click();
  await laptop.scripted.hears(agent, 'Then run the tests');
  expect(laptop.scripted.prompts(agent)).toHaveLength(2);
});

test('with one machine, nothing names it', nightly, async ({ page, roam, project }) => {
  await project.run({ name: 'work' });
  await openDashboard(page, roam);
  await row(page, 'work').click();
  await button(page, 'Actions for work').first().click();
  await expect(menuItem(page, 'Rename')).toBeVisible();
  await expect(page.locator('body')).not.toContainText(/machine|local|Move to/i);
});

test(
  'two sessions of one name are told apart, filtered and grouped',
  nightly,
  async ({ page, roam, scripted, laptop }) => {
    await scripted.dispatch({ name: 'fix', prompt: 'Find the needle' });
    const there = await laptop.scripted.dispatch({ name: 'fix', prompt: 'Find the needle' });
    const url = await openDashboard(page, roam);
    await expect(row(page, 'fix')).toHaveCount(2);
    await input(page).fill('fix');
    await expect(row(page, 'fix')).toHaveCount(2);
    await input(page).fill('laptop:fix');
    await expect(row(page, 'fix')).toHaveText([/on laptop/]);
    await input(page).fill('');
    await page.keyboard.type('m:lo');
    await press(page, 'Tab');
    await expect(input(page)).toHaveValue('m:local ');
    await expect(row(page, 'fix')).toHaveText([/on local/]);
    await press(page, 'Escape');
    await button(page, 'machine').click();
    await expect(items(page)).toHaveText([/^local/, /fix/, /^laptop/, /fix/]);

    await press(page, 'ControlOrMeta+k');
    await page.getByRole('combobox').fill('laptop:f');
    await page.getByRole('menuitem', { name: /fix on laptop/ }).click();
    await expect(page).toHaveURL(`${url}/s/${there.id}`);
    await expect(page.locator('.session-bar')).toContainText('laptop');
    await page.goto(`${url}/s/laptop:fix/conversation`);
    await expect(page).toHaveURL(`${url}/s/${there.id}/conversation`);
    await page.goto(`${url}/search?text=needle`);
    await expect(page.getByRole('region', { name: 'fix on laptop' })).toContainText('needle');
    await expect(page.getByRole('region', { name: 'fix on local' })).toContainText('needle');
  },
);

test(
  'a task goes to the machine that is picked or named, which clones its repository',
  nightly,
  async ({ page, roam, project, laptop }) => {
    await roam.addRepo(project.main.path);
    await openDashboard(page, roam);
    await pick(page, 'Machine', /^laptop/);
    await input(page).fill('Work over there');
    await expect(page.getByText('scripted in app on laptop')).toBeVisible();
    await input(page).press('Enter');
    await expect(row(page, 'work-over-there')).toContainText(/on laptop.*app/);
    expect(await laptop.sessions()).toMatchObject([{ name: 'work-over-there', repo: 'app' }]);

    await page.getByRole('button', { name: /^Repository:/ }).click();
    await expect(page.getByRole('menuitemradio')).toHaveText([/^appon local, laptop/, /^No repository/]);
    await press(page, 'Escape');
    await input(page).fill('@local Work right here');
    await expect(button(page, 'Machine: local')).toBeVisible();
    await input(page).press('Enter');
    await expect(row(page, 'work-right-here')).toContainText('on local');

    await pick(page, 'Repository', /^No repository/);
    await input(page).fill('@laptop Work nowhere');
    await input(page).press('Enter');
    await expect(notices(page).getByRole('alert')).toContainText(/repository/);
    await expect(input(page)).toHaveValue('@laptop Work nowhere');
    expect(await roam.sessions()).toHaveLength(2);
  },
);

test(
  'a task for Auto waits while no machine has room, and takes a message',
  nightly,
  async ({ page, roam, scripted, project, fleet, stranger }) => {
    for (const one of [scripted, stranger.scripted]) one.configure('max_working = 1');
    await fleet.add('laptop', 'join', stranger);
    await roam.addRepo(project.main.path);
    await scripted.dispatch({ name: 'busy', prompt: '[hold never]' });
    const busy = await stranger.scripted.dispatch({ name: 'busy-too', prompt: '[hold never]' });
    await busy.reaches('working');
    await openDashboard(page, roam);
    await input(page).fill('@auto Wait for room');
    await input(page).press('ControlOrMeta+Enter');
    await expect(page.getByText('Its conversation will show once it has a machine.')).toBeVisible();
    await replyBox(page).fill('And one more thing');
    await replyBox(page).press('Enter');
    await expect(page.getByRole('list', { name: 'Messages' })).toContainText('And one more thing');
    await button(page, 'Actions for wait-room').click();
    await expect(page.getByRole('menuitem', { disabled: false })).toHaveText([
      /Conversation/,
      /Review/,
      'Stop',
      'Remove',
    ]);
    await press(page, 'Escape');

    await busy.stop();
    await expect(page.locator('.session-bar')).toContainText('laptop');
    await stranger.scripted.hears(await roam.show('wait-room'), 'And one more thing');
    await pageShows(page, '>');
  },
);

test('a session, a repository and the options take a machine', nightly, async ({ page, roam, project, laptop }) => {
  await openDashboard(page, roam);
  await page.getByRole('button', { name: /^Repository:/ }).click();
  await menuItem(page, 'Add a repository…').click();
  await page.getByLabel('URL or folder').fill(`file://${project.remote.path}`);
  await page.getByRole('dialog').getByLabel('Machine').selectOption('laptop');
  await button(page, 'Add').click();
  await expect(button(page, 'Machine: Default (laptop)')).toBeVisible();
  expect(await roam.api.get('/repos')).toMatchObject([{ name: 'app', machine: 'laptop' }]);
  await input(page).fill('Follow the repository');
  await input(page).press('Enter');
  await expect(row(page, 'follow-repository')).toContainText('on laptop');

  await button(page, 'Options').click();
  await page.getByRole('dialog').getByLabel('Machine').selectOption('auto');
  await button(page, 'Save').click();
  await expect(button(page, 'Machine: Auto')).toBeVisible();

  await button(page, 'New session').click();
  await page.getByLabel('Command', { exact: true }).fill('sh -c "pwd; cat"');
  await page.getByRole('dialog').getByLabel('Machine').selectOption('laptop');
  await button(page, 'Start').click();
  await pageShows(page, laptop.folder);
});

test(
  'a terminal says that its machine is away, drops keys, and comes back',
  nightly,
  async ({ page, roam, fleet, laptop }) => {
    await openSession(page, roam, await laptop.shell('work'));
    await fleet.disconnect(laptop);
    await expect(page.getByText('“laptop” is unreachable')).toBeVisible();
    await expect(page.getByRole('status', { name: 'Connected' })).toBeVisible();
    await expect(page.getByText('Cut off from the server')).toHaveCount(0);
    await typeLine(page, 'echo too-late');
    await button(page, 'Actions for laptop:work').click();
    await expect(menuItem(page, 'Stop')).toBeDisabled();
    await expect(page.getByRole('menu')).toContainText('Its machine “laptop” is unreachable');
    await press(page, 'Escape');

    await fleet.reconnect(laptop);
    await expect(page.getByText('is unreachable')).toHaveCount(0);
    await page.locator('.terminal-frame').click();
    await typeLine(page, 'echo back-$((1 + 1))');
    await pageShows(page, 'back-2');
    expect(await laptop.logs('work')).not.toContain('too-late');
  },
);

test(
  'pages that open while a machine is away say what they lack, and fill when it is back',
  nightly,
  async ({ page, roam, project, fleet, laptop }) => {
    const agent = await roam.dispatch({
      name: 'work',
      prompt: '[run echo needle > found.txt]',
      on: 'laptop',
      repo: `file://${project.remote.path}`,
    });
    await agent.reaches('completed');
    await laptop.proc('sleep 600', { name: 'napping' });
    await fleet.disconnect(laptop);
    const url = await pairPage(page, roam);
    const missing = page.getByText('Results from "laptop" are missing');
    for (const path of ['search?text=needle', 'archive', 'tickets']) {
      await page.goto(`${url}/${path}`);
      await expect(missing).toBeVisible();
    }
    await page.goto(`${url}/s/${agent.id}/conversation`);
    await expect(page.getByText('Its conversation will show when “laptop” is back.')).toBeVisible();
    await page.getByRole('link', { name: /^Changes/ }).click();
    await expect(page.getByText('Its changes will show when “laptop” is back.')).toBeVisible();
    await press(page, 'ControlOrMeta+k');
    await page.getByRole('menuitem', { name: 'Background processes' }).click();
    await expect(missing).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);

    await fleet.reconnect(laptop);
    await expect(page.getByText('found.txt').first()).toBeVisible();
    await expect(page.getByRole('complementary', { name: 'Processes' })).toContainText(/napping.*laptop/);
    await expect(missing).toHaveCount(0);
    await expect.poll(async () => (await agent.show()).unseen).toBe(false);
  },
);

test(
  'a move can be cancelled while it waits, and the open page follows one that happens',
  nightly,
  async ({ page, roam, project, laptop }) => {
    const agent = await project.dispatch({ name: 'work', prompt: '[hold never]' });
    await agent.reaches('working');
    await roam.proc('sleep 600', { name: 'napping', session: agent.id });
    await page.goto(`${await pairPage(page, roam)}/s/${agent.id}`);
    const move = async (isNow: boolean) => {
      await button(page, 'Actions for work').click();
      await menuItem(page, 'Move to…').click();
      await page.getByLabel('Move now').setChecked(isNow);
      await button(page, 'Move').click();
    };
    await move(false);
    await expect(page.getByText('Moves to laptop when its turn ends.')).toBeVisible();
    await button(page, 'Cancel the move').click();
    await expect(notices(page)).toHaveText('“work” stays on local.');

    await move(true);
    await expect(notices(page)).toContainText(/“work” has moved to laptop\..*napping/);
    await expect(page.locator('.session-bar')).toContainText('laptop');
    await agent.reaches('idle', 'completed');
    await pageShows(page, /^>/m);
    await page.locator('.terminal-frame').click();
    await page.keyboard.type('Typed after the move');
    await expect.poll(() => laptop.scripted.input(agent)).toContain('Typed after the move');
  },
);

test('a move that fails says why, and the agent stays', nightly, async ({ page, roam, project, fleet, stranger }) => {
  stranger.write('state/config.toml', '');
  await fleet.add('laptop', 'join', stranger);
  await project.run({ name: 'work' });
  await openDashboard(page, roam);
  await button(page, 'Actions for work').click();
  await menuItem(page, 'Move to…').click();
  await button(page, 'Move').click();
  await expect(notices(page).getByRole('alert')).toContainText('scripted');
  await expect(row(page, 'work')).toContainText('on local');
});

test(
  'the panel makes a join link, drains a machine, undoes that, and removes it',
  nightly,
  async ({ page, browser, roam, project, stranger }) => {
    await openDashboard(page, roam);
    await openMachines(page);
    await button(page, 'Make a join link').click();
    const [, link] = /^roam join '(.*)'$/.exec(await page.getByLabel('Command', { exact: true }).textContent());

    const visitor = await (await browser.newContext()).newPage();
    await visitor.goto(link);
    await expect(visitor.getByLabel('Command')).toHaveText(`roam join '${link}'`);
    await expectSound(visitor, 'the join page');
    await visitor.context().close();

    await stranger.api.post('/hub', { name: 'laptop', link });
    await expect(machineRow(page, 'laptop')).toContainText(/dials in · roam \d.*0 sessions.*load \d/);
    await expectSound(page, 'the panel');
    await (await roam.dispatch({ name: 'work', on: 'laptop', repo: `file://${project.remote.path}` })).reaches('idle');
    const act = async (item: string, confirmation?: string) => {
      await button(page, 'Actions for laptop').click();
      await menuItem(page, item).click();
      if (confirmation) await button(page, confirmation).click();
    };
    await act('Drain…', 'Drain');
    await expect(notices(page)).toContainText('“work” is on local.');
    await expect(machineRow(page, 'laptop')).toContainText('takes no new agents');
    await act('Take agents again');
    await expect(machineRow(page, 'laptop')).not.toContainText('takes no new agents');
    await act('Remove…', 'Remove');
    await expect(notices(page)).toContainText('Removed “laptop”.');
    await expect(machineRow(page, 'laptop')).toHaveCount(0);
    await press(page, 'Escape');
    await expect(row(page, 'work')).not.toContainText('local');
  },
);

test(
  'a machine is added by its pairing link, and then lists the hub among its devices',
  nightly,
  async ({ page, roam, other, scripted: _ }) => {
    await openDashboard(page, roam);
    await openMachines(page);
    await button(page, 'Add a machine').click();
    await page.getByLabel('Name').fill('server');
    await page.getByLabel('Address').fill('server');
    await button(page, 'Add').click();
    await expect(page.getByRole('alert')).toContainText('neither an SSH address nor a pairing link');
    await page.getByLabel('Address').fill((await other.api.post('/pairings')).url);
    await button(page, 'Add').click();
    await expect(machineRow(page, 'server')).toContainText('http://');

    await pairPage(page, other);
    await button(page, 'Settings').click();
    await menuItem(page, 'Devices').click();
    await expect(page.getByRole('list', { name: 'Paired devices' })).toContainText('A hub that lists this server');
  },
);

test('a server that has joined a hub says so, and can leave', nightly, async ({ page, laptop }) => {
  await pairPage(page, laptop);
  await openMachines(page);
  await expect(page.getByText(/has joined the hub at http.* as “laptop”\./)).toBeVisible();
  await button(page, 'Leave').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Leave' }).click();
  await expect(machineRow(page, 'local')).toBeVisible();
  await expect(page.getByText('has joined the hub')).toHaveCount(0);
  expect(await laptop.api.get('/hub')).toEqual({ hub: null });
});

test('a guest sees nothing of machines', nightly, async ({ page, roam, fleet, laptop }) => {
  const { id } = await laptop.shell('work');
  await page.goto((await roam.session(id).share({ role: 'drive' })).url);
  await page.getByRole('textbox').fill('Guest');
  await press(page, 'Enter');
  await pageShows(page, 'ready$');
  await expect(page.locator('body')).not.toContainText(/laptop|machine/i);
  await fleet.disconnect(laptop);
  await expect(page.getByText('Cut off from the server')).toBeVisible();
  await expect(page.locator('body')).not.toContainText(/laptop|machine/i);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(
    `the ${colorScheme} screens of an unreachable machine pass axe, and cover nothing`,
    nightly,
    async ({ page, roam, scripted, fleet, laptop }) => {
      await page.emulateMedia({ colorScheme });
      await scripted.ready({ name: 'here' });
      await (await laptop.scripted.dispatch({ name: 'there', prompt: 'Ask [permission]' })).reaches('needs-input');
      await roam.becomes('there', { state: 'needs-input' });
      await fleet.disconnect(laptop);
      await openDashboard(page, roam);
      await row(page, 'there').click();
      await expect(button(page, 'Approve')).toBeDisabled();
      await expectSound(page, 'the list and the peek');
      await press(page, 'Enter');
      await expect(page.locator('.terminal-pane')).toContainText('is unreachable');
      await expectSound(page, 'the terminal');
    },
  );
}

test(
  'a machine without roam gets it only after the offer to install is accepted',
  nightly,
  async ({ page, roam, fleet }) => {
    needs('ssh', 'sshd');
    const server = fleet.create();
    const { port } = await setUpSsh(roam, server, '127.0.0.1', { hasRoam: false });
    // A browser sends no environment, so the hub finds its `ssh` through the login shell.
    roam.write('.bash_profile', `export PATH=${roam.env.PATH}\n`);
    // The real npm would download packages. This one only puts the built roam on the PATH.
    const launcher = server.write('launcher', `#!/bin/sh\nexec ${server.shellCommand} "$@"\n`, 0o755);
    server.write('login/bin/npm', `#!/bin/sh\ncp ${launcher} ${server.folder}/login/bin/roam\n`, 0o755);
    await openDashboard(page, roam);
    await openMachines(page);
    await button(page, 'Add a machine').click();
    await page.getByLabel('Name').fill('server');
    await page.getByLabel('Address').fill(`ssh://127.0.0.1:${port}`);
    await button(page, 'Add').click();
    await expect(page.getByRole('dialog')).toContainText('roam is not installed on that machine.');
    expect(existsSync(`${server.folder}/login/bin/roam`)).toBe(false);
    await button(page, 'Install and add').click();
    await expect(machineRow(page, 'server')).toContainText(/ssh:.*load \d/);
  },
);

test("another machine's conversation is adopted there", nightly, async ({ page, roam, laptop }) => {
  imitateClaude(laptop.scripted);
  const conversation = saveConversation(laptop, laptop.folder, 'Tidy the notes');
  await openDashboard(page, roam);
  await page.getByRole('button', { name: /^Agent:/ }).click();
  await menuItem(page, 'Adopt a conversation…').click();
  await page.getByRole('dialog').getByLabel('Machine').selectOption('laptop');
  await expect(page.getByRole('radio', { name: /Tidy the notes/ })).toBeChecked();
  await button(page, 'Adopt').click();
  await expect(notices(page)).toContainText('Adopted “laptop:');
  expect(await laptop.sessions()).toMatchObject([{ conversation }]);
});

test(
  "the tickets, the archive and the trash name each item's machine, and act there",
  nightly,
  async ({ page, roam, scripted, project, laptop }) => {
    const repo = `file://${project.remote.path}`;
    const here = await scripted.ready({ name: 'here', group: 'team' });
    const there = await roam.dispatch({
      name: 'there',
      group: 'team',
      on: 'laptop',
      repo,
      prompt: '[run touch a.local]',
    });
    await there.reaches('completed');
    for (const { id } of [here, there]) await roam.api.post('/tickets', { title: 'Check', assignee: id });
    const url = await pairPage(page, roam);
    await page.goto(`${url}/tickets`);
    await expect(page.getByRole('button', { name: /^local:T1/ })).toBeVisible();
    await page.getByRole('button', { name: /^laptop:T1/ }).click();
    await expect(page.getByRole('option')).toHaveText(['Choose an agent', 'laptop:there']);
    await button(page, 'Close it with no report').click();
    await expect.poll(() => laptop.api.get('/tickets')).toMatchObject([{ status: 'closed' }]);

    await roam.api.post(`/sessions/${there.id}/archive?stop=true`);
    await page.goto(`${url}/archive?text=m:laptop`);
    await expect(page.getByRole('list', { name: 'Archived sessions' })).toContainText(/there.*on laptop/);
    await button(page, 'Settings').click();
    await menuItem(page, 'Trash').click();
    await page.getByRole('button', { name: /^Delete laptop:/ }).click();
    await button(page, 'Delete for good').click();
    await expect(page.getByText('The trash is empty.')).toBeVisible();
    expect(await laptop.api.get('/trash')).toEqual([]);
  },
);
