// Each screen on a phone: upright, sideways, and beside a keyboard. The pictures go to test-results/phone.

import { expect } from '../../support/fixtures.ts';
import { look } from '../../support/looks.ts';
import { button, pairPage } from '../../support/page.ts';
import { choose, expectThumbFit, newPhone, output, phone, tap } from '../../support/phone.ts';
import { test as base } from '../../support/project.ts';
import { input, items, replyBox, row } from '../../support/web-dashboard.ts';

const test = base.extend({ phone });

test('dispatching, approving, reviewing and merging all work by touch', { tag: '@nightly' }, async ({
  roam,
  project,
  scripted,
  phone,
}) => {
  await roam.addRepo(project.main.path);
  await scripted.dispatch({ name: 'a-finished-task-with-a-long-name', prompt: 'Finish' });
  await pairPage(phone, roam);
  await phone.getByRole('button', { name: /^Repository/ }).tap();
  const app = phone.getByRole('menuitemradio', { name: /^app/ });
  await expect(app).toBeVisible();
  await expectThumbFit(phone, 'the repositories');
  await app.tap();
  await input(phone).fill(
    "Add notes [run printf 'One line that is far too long for the screen of a phone\\nTwo\\n' > notes.txt]",
  );
  await tap(phone, 'Dispatch');
  await expect(items(phone).first()).toContainText('Ready for review');
  const worker = roam.session((await roam.sessions('s:review'))[0].id);
  await scripted.dispatch({
    name: 'deploy',
    prompt: 'Ask [permission Bash(rm -rf build && npm run deploy -- --target production)]',
  });
  await expect(items(phone).first()).toContainText('Needs input');
  await phone
    .getByRole('region', { name: 'Notices' })
    .getByRole('button')
    .tap({ timeout: 1000 })
    .catch(() => {});
  await look(phone, 'list', { box: input(phone) });

  await row(phone, 'deploy').tap();
  await expect(button(phone, 'Approve')).toBeInViewport();
  await look(phone, 'question', { box: replyBox(phone) });
  await phone.getByRole('link', { name: 'Terminal' }).tap();
  await expect(output(phone)).toContainText('May I?');
  await look(phone, 'terminal-question');
  await tap(phone, 'Approve');
  await roam.becomes('deploy', { summary: 'You chose: Yes' });
  await expect(button(phone, 'Approve')).toHaveCount(0);
  await look(phone, 'terminal', {
    box: replyBox(phone),
    stays: [button(phone, 'Enter'), phone.locator('.has-cursor')],
  });
  await phone.getByRole('link', { name: 'All sessions' }).tap();

  await row(phone, (await worker.show()).name).tap();
  await phone.getByRole('link', { name: /^Changes/ }).tap();
  await tap(phone, 'Comment on line 1');
  await phone.keyboard.type('Shorter, please.');
  await look(phone, 'changes');
  await tap(phone, 'Commit');
  await look(phone, 'commit', { box: phone.getByRole('textbox', { name: 'Message' }) });
  await button(phone.getByRole('dialog'), 'Commit').tap();
  await expect(phone.getByRole('dialog')).toHaveCount(0);
  await tap(phone, 'Merge');
  await look(phone, 'merge');
  await button(phone.getByRole('dialog'), 'Merge').tap();
  await worker.becomes({ merged: true });
  expect(project.main.git('show', 'main:notes.txt')).toContain('Two');
});

test('pairing and every dialog fit a phone, in the dark theme', { tag: '@nightly' }, async ({
  roam,
  scripted,
  phone,
}) => {
  const { dispatched } = await scripted.dispatch({ name: 'work', prompt: 'Ask [question]' });
  await phone.emulateMedia({ colorScheme: 'dark' });
  await phone.goto(dispatched.url);
  await look(phone, 'pair');
  await pairPage(phone, roam);
  for (const [name, open, then] of [
    ['notifications', () => choose(phone, 'Settings', 'Notifications')],
    ['devices', () => choose(phone, 'Settings', 'Devices'), 'Pair another device'],
    ['options', () => tap(phone, 'Options')],
    ['new-session', () => tap(phone, 'New session')],
    [
      'share',
      () => choose(phone, 'Actions for work', 'Share').then(() => phone.getByRole('radio', { name: /^Drive/ }).tap()),
    ],
    ['link', () => choose(phone, 'Actions for work', 'Share'), 'Make the link'],
    ['activity', () => choose(phone, 'Actions for work', 'Activity')],
  ] as const) {
    await open();
    if (then) await tap(phone, then).then(() => expect(phone.getByRole('img', { name: 'QR code' })).toBeVisible());
    await expect(phone.getByRole('dialog').getByRole('heading')).toBeVisible();
    await look(phone, name);
    await phone
      .getByRole('dialog')
      .getByRole('button', { name: /^(Close|Cancel)$/ })
      .tap();
  }
});

test('the terminal, its history, its replay and a search fit a phone, in the dark theme', { tag: '@nightly' }, async ({
  roam,
  phone,
}) => {
  const session = await roam.start(
    'build',
    `seq -f 'Compiling module %.0f of the project, with a line that is longer than a phone is wide' 80; cat`,
  );
  await phone.emulateMedia({ colorScheme: 'dark' });
  const url = await pairPage(phone, roam);
  await phone.goto(session.url);
  await expect(output(phone)).toContainText('module 80');
  await look(phone, 'reading', {
    box: phone.getByRole('textbox', { name: 'Line' }),
    stays: [phone.locator('.has-cursor')],
  });
  await tap(phone, 'Show the grid');
  await tap(phone, 'Type directly');
  await look(phone, 'grid', {
    box: phone.getByRole('textbox', { name: 'Type into the terminal' }),
    stays: [button(phone, 'Esc'), phone.locator('.xterm-rows > div').nth(-2).locator('span').first()],
  });
  await choose(phone, 'Actions for build', 'Find in history');
  await look(phone, 'history');
  await choose(phone, 'Actions for build', 'Replay');
  await expect(button(phone, 'Export')).toBeVisible();
  await look(phone, 'replay');
  await phone.goto(`${url}/search?text=module+7`);
  await expect(phone.getByText('module 79')).toBeVisible();
  await look(phone, 'search');
});

test("a guest's screens and their proposal fit a phone", { tag: '@nightly' }, async ({
  roam,
  scripted,
  phone,
  browser,
}) => {
  const agent = await scripted.dispatch({ name: 'work', prompt: 'Ask [question]' });
  await agent.reaches('needs-input');
  const guest = await newPhone(browser);
  await guest.goto((await agent.share({ role: 'suggest' })).url);
  await guest.getByRole('textbox', { name: 'Your name' }).fill('Sam');
  await look(guest, 'join');
  await tap(guest, 'Join');
  await replyBox(guest).fill('Take the pear.');
  await tap(guest, 'Propose');
  await expect(button(guest, 'Withdraw')).toBeVisible();
  await look(guest, 'guest');

  await phone.emulateMedia({ colorScheme: 'dark' });
  await phone.goto(`${await pairPage(phone, roam)}/s/work/conversation`);
  await expect(button(phone, 'Drop')).toBeVisible();
  await look(phone, 'proposal');
  await guest.context().close();
});
