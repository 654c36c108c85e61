// Saves the screens that show several machines in test-results. The agents are scripted.

import { test } from '../../test/support/laptop.ts';
import { button, pairPage } from '../../test/support/page.ts';
import { newPhone } from '../../test/support/phone.ts';
import { alt, ctrl, hides, KEYS, openDashboard } from '../../test/support/terminal-dashboard.ts';
import { input, replyBox, row } from '../../test/support/web-dashboard.ts';
import { shoot, shootTerminal } from './shoot.ts';

async function startWork(roam, project, laptop) {
  await roam.addRepo(project.main.path);
  for (const [name, on, prompt, state] of [
    ['fix-login', 'local', 'Fix the login [hold never]', 'working'],
    ['fix-login', 'laptop', 'Fix the login [run echo fixed > login.js; echo The login works again.]', 'completed'],
    ['stock-migration', 'laptop', 'Migrate the stock table [permission npm run migrate]', 'needs-input'],
    ['webhook-retries', 'laptop', 'Retry failed webhooks [hold never]', 'working'],
    ['release-notes', 'local', 'Write the release notes [question Which version?]', 'needs-input'],
  ])
    await (await roam.dispatch({ name, on, prompt, repo: 'app' })).reaches(state);
  await laptop.proc('echo listening; sleep 600', { name: 'dev' });
}

for (const device of ['desktop', 'phone']) {
  test(`the screens of machines on a ${device}`, async ({ roam, project, fleet, laptop, browser, page: desktop }) => {
    const page = device === 'phone' ? await newPhone(browser) : desktop;
    const save = (name: string, shown: string | RegExp) => shoot(page, `machines-${device}-${name}`, shown);
    const choose = async (menu: string, item: string) => {
      await button(page, menu).first().click();
      await page.getByRole('menuitem', { name: item }).click();
    };
    await startWork(roam, project, laptop);
    const url = await pairPage(page, roam);
    await input(page).fill('@laptop Add a coupon field');
    await save('list', 'webhook-retries');
    await input(page).fill('');
    await page.getByRole('button', { name: /^Machine:/ }).click();
    await save('picker', 'the machine with the most room');
    await page.keyboard.press('Escape');
    for (const [name, label, shown] of [
      ['options', 'Options', 'For the next task only'],
      ['new-session', 'New session', 'Any program'],
    ]) {
      await button(page, label).click();
      await save(name, shown);
      await button(page, 'Cancel').click();
    }
    await page.goto(`${url}/grid`);
    await save('grid', 'Apple');
    await page.goto(`${url}/s/local:fix-login`);
    await choose('Actions for fix-login', 'Move to…');
    await save('move', 'The agent goes on there');
    await button(page, 'Move').click();
    await save('moving', 'Cancel the move');
    await page.goto(url);
    await button(page, 'Processes').click();
    await save('processes', 'listening');
    await page.goto(url);
    await choose('Settings', 'Machines');
    await button(page, 'Make a join link').click();
    await save('panel', 'Copy the command');
    await button(page, 'Add a machine').click();
    await save('add', 'An ssh:// address');
    await page.goto(`${url}/search?text=Fix+the+login`);
    await save('search', 'fix-login on laptop');
    await page.goto((await roam.api.post('/join-tokens', {})).url);
    await save('join', 'This link is for a terminal');

    await fleet.disconnect(laptop);
    await page.goto(url);
    await save('unreachable-list', 'laptop is unreachable');
    await row(page, 'stock-migration').click();
    await replyBox(page).fill('Back up the table first');
    await button(page, 'Send').click();
    await save('unreachable-reply', /^held$/);
    await page.goto(`${url}/s/stock-migration`);
    await save('unreachable-terminal', 'Only messages can be sent');
    await button(page, 'Actions for laptop:stock-migration').click();
    await save('unreachable-menu', 'Open a shell here');
    await page.goto(`${url}/search?text=Fix+the+login`);
    await save('unreachable-search', 'are missing');
    await page.goto(url);
    await choose('Settings', 'Machines');
    await save('unreachable-panel', 'dials in');
    await page.goto('about:blank');
  });
}

test('the screens of machines in a terminal', async ({ roam, project, fleet, laptop, page }) => {
  await startWork(roam, project, laptop);
  const terminal = await openDashboard(roam, { cols: 100, rows: 26, cwd: project.main.path });
  async function save(name: string, keys: string, shown: string | RegExp, keysAfter = KEYS.escape) {
    terminal.type(keys);
    await shootTerminal(page, terminal, `machines-terminal-${name}`, shown);
    terminal.type(keysAfter);
    if (keysAfter) await hides(terminal, shown);
  }
  await save('list', '@laptop Add a coupon field', 'repository on laptop');
  await save('options', `${alt('m')}\t\t\t`, 'the most room');
  await save('move', alt('g'), 'to another machine');
  await save('find', `${ctrl('f')}fix`, 'Search all output');
  await save('view', `${alt('o')}j`, /load.*roam join/s);
  await fleet.disconnect(laptop);
  await save('unreachable-view', alt('o'), 'dials in');
  await save('unreachable-list', '', 'laptop is unreachable', '');
  await save('unreachable-peek', 'stock-migration\tBack up the table first\r', '[held]', '');
  const attached = roam.inTerminal(['attach', 'stock-migration'], { cols: 100, rows: 26 });
  await attached.shows('is unreachable');
  attached.type('\x1b[19~');
  await shootTerminal(page, attached, 'machines-terminal-attach', 'Switch to');
});
