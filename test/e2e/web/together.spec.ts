// A desktop, a phone, a terminal and guests on one live session.

import { pairingThrough } from '../../support/bad-link.ts';
import { expect } from '../../support/fixtures.ts';
import { button, openSession, pageShows, pairPage, typeLine } from '../../support/page.ts';
import { output, phone, setHidden, tap } from '../../support/phone.ts';
import { test as base } from '../../support/scripted.ts';
import { replyBox } from '../../support/web-dashboard.ts';

const test = base.extend({
  phone,
  guest: async ({ browser }, use) => {
    const context = await browser.newContext();
    await use(await context.newPage());
    await context.close();
  },
});

async function shareFrom(page, role) {
  await button(page, 'Share').click();
  await page.getByRole('radio', { name: new RegExp(`^${role}`) }).check();
  if (role !== 'Suggest')
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('gives a shell as you');
  await button(page, 'Make the link').click();
  const url = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await button(page, 'Close').click();
  return url;
}

async function join(guest, url, name) {
  await guest.goto(url);
  await guest.getByRole('textbox', { name: 'Your name' }).fill(name);
  await button(guest, 'Join').click();
}

test('a guest proposes a message, a phone accepts it, and the guest approves what the agent then asks', {
  tag: '@nightly',
}, async ({ roam, scripted, page: desktop, phone, guest }) => {
  const agent = await scripted.ready({ name: 'work' });
  await openSession(desktop, roam, agent, '>');
  await phone.goto(`${await pairPage(phone, roam)}/s/${agent.id}`);
  await join(guest, await shareFrom(desktop, 'Approve'), 'Sam');
  await expect(async () => {
    await replyBox(guest).fill('');
    await replyBox(guest).fill('Clean up [permission rm -r build]');
    await expect(desktop.getByText('Sam (guest) is typing')).toBeVisible({ timeout: 2000 });
  }).toPass();
  await replyBox(guest).press('Enter');
  await expect(desktop.getByRole('region', { name: 'Proposal' })).toContainText('Clean up');
  await desktop.screenshot({ path: 'test-results/phone/desktop-proposal.png' });

  await tap(phone, 'Accept and send');
  await pageShows(guest, 'rm -r build');
  await guest.screenshot({ path: 'test-results/phone/desktop-guest.png' });
  await button(guest, 'Approve').click();
  await agent.becomes({ summary: 'You chose: Yes' });
  expect(scripted.prompts(agent)).toEqual(['[Message from the guest "Sam"] Clean up [permission rm -r build]']);
});

test('a desktop, a phone, a terminal and a guest stay on one session, through a lost network and a server restart', {
  tag: '@nightly',
}, async ({ roam, scripted, page: desktop, phone, guest }) => {
  const agent = await scripted.ready({ name: 'work' });
  await openSession(desktop, roam, agent, '>');
  const terminal = roam.inTerminal(['attach', 'work'], await agent.show());
  const { link, url } = await pairingThrough(roam);
  await phone.goto(url);
  await phone.getByRole('button', { name: 'Peek at work' }).tap();
  await phone.getByRole('link', { name: 'Terminal' }).tap();
  await join(guest, (await agent.share()).url, 'Sam');
  const allShow = (text) =>
    Promise.all([
      pageShows(desktop, text),
      pageShows(guest, text),
      terminal.shows(text),
      expect(output(phone)).toContainText(text),
    ]);
  const allAreThere = () =>
    Promise.all([desktop, phone, guest].map((one) => expect(button(one, '4 here')).toBeVisible()));
  await allAreThere();
  const { cols, rows } = await agent.show();

  // The phone's link goes silent with a key on its way, and the others go on.
  terminal.type('one');
  await allShow('> one');
  link.drop('down');
  await tap(phone, 'Tab');
  await expect.poll(() => scripted.input(agent)).toMatch(/one\t$/);
  await expect.poll(() => link.opened).toBeGreaterThan(2);
  terminal.type('two');
  await allShow(/one\s+two/);
  link.fail();
  await setHidden(phone, true);
  await desktop.locator('.xterm').click();
  await desktop.keyboard.type(' three');
  await terminal.shows('three');
  await expect(output(phone)).not.toContainText('three');
  link.recover();
  await setHidden(phone, false);
  await allShow('two three');

  await roam.killServer();
  await expect(guest.getByText('Cut off from the server')).toBeVisible();
  await roam.up();
  await allAreThere();
  await typeLine(desktop, ' [question]');
  await allShow('Pear');
  await phone.getByRole('button', { name: 'Pear' }).tap();
  await agent.becomes({ summary: 'You chose: Pear', cols, rows });
  expect(scripted.prompts(agent)).toEqual(['one\ttwo three [question]']);
});

test('the Activity dialog names each guest, device and terminal that has acted', { tag: '@nightly' }, async ({
  roam,
  scripted,
  page,
}) => {
  const agent = await scripted.ready({ name: 'work' });
  const sam = await roam.guest(agent.id, 'Sam', { role: 'approve' });
  const proposal = await sam.post(`/sessions/${agent.id}/proposals`, { text: 'Clean up [permission rm -r build]' });
  await (await roam.device('Chrome on Android')).post(`/proposals/${proposal.id}/accept`);
  await agent.as(sam).answer('approve', (await agent.reaches('needs-input')).prompt.id);
  await agent.reaches('completed');
  const terminal = roam.inTerminal(['attach', 'work']);
  await terminal.shows('>');
  terminal.type('typed');

  await openSession(page, roam, agent, 'typed');
  await button(page, 'Actions for work').click();
  await page.getByRole('menuitem', { name: 'Activity' }).click();
  for (const entry of [
    'Sam (guest) joined',
    'Sam (guest) approved',
    'Chrome on Android accepted',
    'Local terminal drove',
  ])
    await expect(page.getByRole('list', { name: 'Activity' })).toContainText(entry);
  await page.screenshot({ path: 'test-results/phone/desktop-activity.png' });
});

test("revoking a link in the Share dialog ends the guest's page", { tag: '@nightly' }, async ({
  roam,
  page,
  guest,
}) => {
  await openSession(page, roam, await roam.shell('work'));
  await join(guest, (await roam.session('work').share()).url, 'Sam');
  await expect(button(page, '2 here')).toBeVisible();
  await button(page, 'Share').click();
  await expect(page.getByRole('list', { name: 'Active links' })).toBeVisible();
  await page.screenshot({ path: 'test-results/phone/desktop-share.png' });
  await page.getByRole('button', { name: /^Revoke/ }).click();
  await expect(guest.getByRole('heading', { name: 'This link has ended' })).toBeVisible();
  await button(page, 'Close').click();
  await expect(button(page, '1 here')).toBeVisible();
});

test("a link opened in the owner's own browser is a guest there, and nothing more", { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  await roam.shell('private');
  const { id } = await roam.start('work', `echo earlier; seq 100; cat`);
  await roam.shows(id, '100');
  const home = await pairPage(page, roam);
  const { url } = await roam.session(id).share();
  const refused = [];
  page.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
  await page.goto(url.split('#')[0]);
  await expect(page.getByRole('heading', { name: 'This link is incomplete' })).toBeVisible();
  await join(page, url, '<b>Sam</b>');
  await pageShows(page, '100');
  expect(page.url()).toBe(`${url.split('#')[0]}/s/${id}`);
  await page.keyboard.type('x');
  await expect(page.getByText('This view is read-only.')).toBeVisible();
  await button(page, '1 here').click();
  await expect(page.getByRole('dialog')).toContainText('<b>Sam</b> (guest)');
  await page.keyboard.press('Escape');
  await button(page, 'Find in history').click();
  await page.getByRole('textbox', { name: 'Find in history' }).fill('earlier');
  await expect(page.getByText('No match', { exact: true })).toBeVisible();

  for (const path of ['/grid', '/search', '/s/private', `/s/${id}/changes`, '#again']) {
    await page.goto(url.split('#')[0] + path);
    await pageShows(page, '100');
    await expect(page.getByText('private')).toHaveCount(0);
  }
  await page.getByRole('link', { name: 'Replay' }).click();
  await pageShows(page, '100');
  expect(refused).toEqual([]);
  await page.goto(home);
  await expect(page.getByRole('link', { name: 'private' })).toBeVisible();
});

test('a guest who cannot reach the server is not told to start it', { tag: '@nightly' }, async ({ roam, guest }) => {
  await roam.start('work', 'cat');
  await guest.goto((await roam.session('work').share()).url);
  await guest.getByRole('textbox', { name: 'Your name' }).fill('Sam');
  await roam.down();
  await button(guest, 'Join').click();
  await expect(guest.getByRole('alert')).toContainText('Check your connection, and try again.');
  await roam.up();
});
