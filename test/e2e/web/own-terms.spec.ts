// The web app speaks of its own buttons and fields, and offers only what can work.

import { expect } from '../../support/fixtures.ts';
import { APP_URL, test } from '../../support/github.ts';
import { button } from '../../support/page.ts';
import { dispatched, input, notices, openDashboard, peek, press, replyBox } from '../../support/web-dashboard.ts';

const CLI_TERMS = /roam [a-z]+ |--[a-z]|\w\.\w+: must/;

async function dispatchWith(page, fields: Record<string, string>) {
  await page.getByRole('button', { name: /^Options/ }).click();
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await button(page, 'Save').click();
  await input(page).fill('Check things');
  await input(page).press('Enter');
}

test("a refused dispatch names the form's fields", { tag: '@nightly' }, async ({ page, roam, project }) => {
  await roam.addRepo(project.main.path);
  await openDashboard(page, roam);
  for (const [fields, words] of [
    [{ 'Terminal size': '1x20' }, "The terminal's width must be"],
    [{ 'Terminal size': '', Folder: '/tmp' }, 'Folder must be a folder within it'],
    [{ Folder: '', Base: 'main', 'Pull request': '1' }, 'In Options, clear Base and Branch'],
    [{ Base: '', 'Pull request': '', Branch: 'main' }, 'In Options, give main as Base'],
  ]) {
    await dispatchWith(page, fields);
    await expect(notices(page)).toContainText(words);
    await expect(notices(page)).not.toContainText(CLI_TERMS);
  }
});

test("a held message and a guest's error name no command", { tag: '@nightly' }, async ({ page, roam, scripted }) => {
  const agent = await scripted.ready();
  const link = await roam.api.post(`/sessions/${agent.id}/shares`, { role: 'drive', history: true });
  await roam.api.post(`/sessions/${agent.id}/keys`, { bytes: btoa('half a thought') });
  await expect.poll(async () => (await roam.api.get(`/sessions/${agent.id}/screen`)).draft).toBe('half a thought');
  await openDashboard(page, roam);
  await press(page, 'Space');
  await replyBox(page).fill('Next');
  await press(page, 'Enter');
  await expect(peek(page)).toContainText('There is a draft in the input box. Send or clear it.');
  await expect(page.locator('main')).not.toContainText('roam mail');

  await page.goto(link.url);
  await page.getByLabel('Your name').fill('Ann');
  await press(page, 'Enter');
  await page.getByRole('link', { name: 'Conversation' }).click();
  const error = { code: 'session-ended', message: 'It has ended.', remedy: '`roam respawn` starts it again.' };
  await page.route(/\/messages$/, (route) =>
    route.request().method() === 'POST'
      ? route.fulfill({ status: 409, json: { error: { ...error, web: { remedy: 'Choose Respawn.' } } } })
      : route.continue(),
  );
  await replyBox(page).fill('Hello');
  await replyBox(page).press('Enter');
  await expect(notices(page)).toContainText('ask the person who shared this link');
  await expect(page.locator('body')).not.toContainText(/respawn|roam mail/i);
});

test('an error whose remedy is only a command still says what to do', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted: _,
}) => {
  await openDashboard(page, roam);
  const error = { code: 'not-found', message: 'It is gone.', remedy: '`roam ls` lists the sessions.' };
  await page.route(/\/agents$/, (route) => route.fulfill({ status: 404, json: { error } }));
  await input(page).fill('Check things');
  await input(page).press('Enter');
  await expect(notices(page)).toHaveText(/^It is gone\.Reload the page/);
});

test('Push and a pull request are offered only where the remote allows them', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  github: _,
}) => {
  project.main.git('remote', 'remove', 'origin');
  const agent = await project.run();
  agent.tree.commit({ 'a.txt': 'a\n' });
  await page.goto(`${await openDashboard(page, roam)}/s/${agent.id}/changes`);
  const steps = page.locator('.landing > button');
  await expect(steps).toHaveText(['Merge']);
  await button(page, 'Merge').click();
  await expect(page.getByRole('dialog')).not.toContainText('remote');
  await button(page, 'Cancel').click();

  project.main.git('remote', 'add', 'origin', project.remote.path);
  await button(page, 'Refresh').click();
  await expect(steps).toHaveText(['Push', 'Merge']);
  project.main.git('remote', 'set-url', 'origin', APP_URL);
  await button(page, 'Refresh').click();
  await expect(steps).toHaveText(['Push', 'Open pull request', 'Merge']);
});

test('an agent that is not installed is marked, and cannot be picked', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  scripted.configure('', '[agents.absent]\ncommand = ["no-such-agent"]');
  await openDashboard(page, roam);
  await page.getByRole('button', { name: /^Agent:/ }).click();
  await expect(page.getByRole('menuitemradio', { name: 'absent not installed' })).toBeDisabled();
  await expect(page.getByRole('menuitemradio', { name: 'scripted', exact: true })).toBeEnabled();
  await press(page, 'Escape');
  await input(page).fill('@abs');
  await expect(page.getByRole('option')).toContainText('not installed');
  await input(page).fill('@absent Do it');
  await expect(page.locator('.message-hint')).toHaveText('absent is not installed');
});

test.describe('in Tokyo', () => {
  test.use({ timezoneId: 'Asia/Tokyo' });

  test("a cron schedule runs in the browser's zone, which is named, and a paused one can be resumed", {
    tag: '@nightly',
  }, async ({ page, roam, scripted: _ }) => {
    await openDashboard(page, roam);
    await dispatchWith(page, { 'Or on a cron schedule': '0 9 * * *' });
    const agent = await dispatched(page, roam, 'check-things');
    expect((await agent.show()).schedule.nextRunAt).toMatch(/T00:00:00/);
    await expect(notices(page)).toContainText('0 9 * * * (Asia/Tokyo)');

    await agent.stop();
    await roam.api.post('/tickets', { title: 'Other work', assignee: agent.id });
    await agent.reaches('completed');
    await press(page, 'Space');
    await expect(peek(page)).toContainText('Schedule: 0 9 * * * (Asia/Tokyo), paused');
    await button(peek(page), 'Actions for check-things').click();
    await page.getByRole('menuitem', { name: 'Resume the schedule' }).click();
    await button(page, 'Respawn').click();
    await agent.becomes({ process: 'sleeping' });
  });
});
