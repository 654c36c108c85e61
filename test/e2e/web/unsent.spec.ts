// What a client shows and keeps while the server cannot be reached.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pairingThrough } from '../../support/bad-link.ts';
import { expect } from '../../support/fixtures.ts';
import { button } from '../../support/page.ts';
import { expectThumbFit, phone, tap } from '../../support/phone.ts';
import { test as base } from '../../support/project.ts';
import { input, replyBox, row } from '../../support/web-dashboard.ts';

const test = base.extend({ phone });

const unsent = (page) => page.getByRole('list', { name: 'Sent from this device' });

test('a message on a dead link is stored on the phone, outlasts its tab, and goes when the link is back', async ({
  roam,
  scripted,
  phone,
}) => {
  const agent = await scripted.ready({ name: 'work' });
  const { link, url } = await pairingThrough(roam);
  await phone.goto(url);
  await Promise.all([phone.waitForResponse(/\/api\/.*conversation/), row(phone, 'work').tap()]);
  link.fail();
  for (const text of ['First', 'Never mind', 'Second']) {
    await replyBox(phone).fill(text);
    await tap(phone, 'Send');
  }
  await expect(unsent(phone).getByText('not sent yet')).toHaveCount(3);
  await expectThumbFit(phone, 'messages that are not sent yet');
  await phone.screenshot({ path: 'test-results/phone/unsent.png' });
  await unsent(phone)
    .getByRole('listitem')
    .filter({ hasText: 'Never mind' })
    .getByRole('button', { name: 'Cancel' })
    .tap();
  await expect(replyBox(phone)).toHaveValue('Never mind');

  // A tab that is killed runs no handler on its way out.
  const next = await phone.context().newPage();
  await Promise.all([phone.waitForEvent('crash'), phone.goto('chrome://crash').catch(() => {})]);
  link.recover();
  await next.goto(new URL('/', url).href);
  await expect(unsent(next).getByText('sent', { exact: true })).toHaveCount(2);
  await agent.ask('the last');
  expect(scripted.prompts(agent)).toEqual(['First', 'Second', 'the last']);
});

test('a dispatch that is refused after a reload comes back with its text, file and options', {
  tag: '@nightly',
}, async ({ roam, scripted, page }) => {
  await scripted.ready({ name: 'taken' });
  const { link, url } = await pairingThrough(roam);
  await page.goto(url);
  await page.getByRole('button', { name: /^Options/ }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('taken');
  await page.getByRole('textbox', { name: 'Name' }).press('Enter');
  const file = { name: 'plan.txt', mimeType: 'text/plain', buffer: Buffer.from('the plan') };
  await Promise.all([page.waitForResponse(/uploads/), page.locator('input[type=file]').setInputFiles(file)]);
  await expect(page.locator('.attachments .spinning')).toHaveCount(0);
  await input(page).fill('Follow the plan');
  link.fail();
  await input(page).press('Enter');
  await expect(unsent(page)).toContainText('not sent yet');
  await expect(input(page)).toHaveValue('');
  await page.screenshot({ path: 'test-results/screens/unsent.png' });

  await page.goto('about:blank');
  link.recover();
  await page.goto(new URL('/', url).href);
  await expect(unsent(page)).toContainText(/refused.*Follow the plan.*already goes by "taken"/);
  await expect(input(page)).toHaveValue('Follow the plan');
  await expect(button(page, 'Remove plan.txt')).toBeVisible();
  await page.screenshot({ path: 'test-results/screens/refused.png' });
  await page.getByRole('button', { name: /^Options/ }).click();
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('taken');
});

test('the terminal dashboard keeps a dispatch through a kill, without its environment', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  await roam.up();
  const first = roam.inTerminal(['agents'], { cols: 120, env: { API_KEY: 'sk-secret' } });
  await first.shows('scripted · default model');
  await roam.down();
  first.type('Never mind\r');
  await first.shows(/\[not sent yet\] Never mind\n.*Alt\+C cancels it/);
  first.type('\x1bc');
  await first.shows('❯ Never mind');
  first.type('\x15Write the notes\r');
  await first.shows('[not sent yet] Write the notes');
  await roam.kill(first.pty.pid);
  const stored = () =>
    readdirSync(join(roam.home, 'unsent'), { recursive: true })
      .filter((name) => name.endsWith('.json'))
      .map((name) => readFileSync(join(roam.home, 'unsent', name), 'utf8'));
  expect(stored()).toEqual([expect.stringContaining('Write the notes')]);
  expect(stored().join()).not.toContain('sk-secret');

  await roam.inTerminal(['agents'], { cols: 120 }).shows('[sent] Write the notes');
  expect(await roam.sessions()).toMatchObject([{ name: 'write-notes' }]);
  expect(stored()).toEqual([]);
  await expect.poll(() => scripted.launches()).toHaveLength(1);
});
