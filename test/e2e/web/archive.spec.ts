// Archiving in the web app, and reading what is archived.

import { expect } from '../../support/fixtures.ts';
import { button, pageShows } from '../../support/page.ts';
import { test } from '../../support/project.ts';
import { input, openDashboard, replyBox, row } from '../../support/web-dashboard.ts';

const archived = (page) => page.getByRole('list', { name: 'Archived sessions' }).getByRole('listitem');
const tab = (page, name: string) => page.getByRole('link', { name, exact: true });

test('a merged agent is archived, read and brought back in the browser', async ({ page, roam, project }) => {
  const agent = await project.run({ name: 'task', prompt: 'Write it [run echo written | tee a.txt]' });
  await agent.commit();
  await agent.merge();
  await page.goto(`${await openDashboard(page, roam)}/s/${agent.id}/changes`);
  await button(page, 'Archive the session').click();
  await button(page, 'Archive').click();
  await expect(page.getByText('No sessions yet')).toBeVisible();

  await tab(page, 'Archive').click();
  await archived(page).getByRole('link', { name: /^task/ }).click();
  await expect(page.getByRole('region', { name: 'Recent content' })).toContainText('Write it');
  await expect(replyBox(page)).toBeHidden();
  await page.getByRole('link', { name: /^Changes/ }).click();
  await expect(page.getByRole('main')).toContainText('a.txt');
  await tab(page, 'Terminal').click();
  await pageShows(page, '>');

  await button(page, 'Unarchive task').click();
  await button(page, 'Respawn').click();
  await agent.reaches('idle');
  expect(agent.tree.read('a.txt')).toBe('written\n');
});

test('the archive is paged and filtered, and an open page follows its session there', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted: _,
}) => {
  for (let number = 1; number <= 51; number++) {
    await roam.start(`job-${number}`, 'true');
    await roam.api.post(`/sessions/job-${number}/archive?stop=true`);
  }
  await roam.shell('shell');
  await openDashboard(page, roam);
  await row(page, 'shell').getByRole('link', { name: 'shell' }).click();
  await pageShows(page, 'ready$');
  await roam.api.post('/sessions/shell/archive?stop=true');
  await expect(button(page, 'Unarchive shell')).toBeVisible();
  await pageShows(page, 'ready$');
  await tab(page, 'Replay').click();
  await expect(page.getByRole('slider')).toBeVisible();

  await page.goto(new URL('/', page.url()).href);
  await input(page).fill('s:archived job');
  await page.keyboard.press('Enter');
  await expect(archived(page)).toHaveCount(50);
  await button(page, 'Show older sessions').click();
  await expect(archived(page)).toHaveCount(51);
  await page.getByRole('searchbox').fill('job-17');
  await expect(archived(page)).toHaveCount(1);
  await button(page, 'Unarchive job-17').click();
  await expect(page.getByText('No archived session matches')).toBeVisible();
});
