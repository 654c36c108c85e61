// Agents in the browser.

import { expect } from '../../support/fixtures.ts';
import { pageShows, pairPage, typeLine } from '../../support/page.ts';
import { test } from '../../support/project.ts';

test("the list follows an agent's state, and its words stay text", async ({ page, roam, scripted }) => {
  await pairPage(page, roam);
  const agent = await scripted.dispatch({ name: 'asker', prompt: 'Ask [permission]' });
  const row = page.getByRole('listitem').filter({ hasText: 'asker' });
  await expect(row).toContainText(/May I\?.*scripted.*Needs input/);
  await agent.answer('deny');
  await agent.send('[error <img src=x> broke]');
  await expect(row).toContainText(/<img src=x> broke.*Failed/);
});

test('opening an agent that was stopped for being idle resumes it', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  scripted.configure('idle_stop = "1s"');
  const url = await pairPage(page, roam);
  const agent = await scripted.dispatch({ prompt: 'A task' });
  await agent.becomes({ dormant: 'idle', process: 'exited' });
  await page.goto(`${url}/s/${agent.id}`);
  await agent.becomes({ run: 2, state: 'idle' });
  await expect(page.getByText('Idle', { exact: true }).first()).toBeVisible();
  await pageShows(page, /^>/m);
  await typeLine(page, 'By hand');
  await expect.poll(() => scripted.prompts(agent)).toEqual(['A task', 'By hand']);
});

test('a queued agent says so, and can be started at once', { tag: '@nightly' }, async ({ page, roam, scripted }) => {
  scripted.configure('max_working = 1');
  await scripted.dispatch({ prompt: 'First [hold never]' });
  const queued = await scripted.dispatch({ prompt: 'Second [hold never]' });
  await page.goto(`${await pairPage(page, roam)}/s/${queued.id}`);
  await expect(page.getByText('starts when fewer agents are working')).toBeVisible();
  await page.getByRole('button', { name: 'Start now' }).click();
  await pageShows(page, 'yes or no?');
});

test('removing an agent in the browser lists its unsaved work, and says how to get it back', {
  tag: '@nightly',
}, async ({ page, roam, project }) => {
  const agent = await project.run({ name: 'task', prompt: 'Write it [run echo draft > "<b>notes.md"]' });
  await pairPage(page, roam);
  await expect(page.getByRole('listitem')).toContainText([/Ready for review/, /\+1 −0.*app · roam\/task/]);
  await page.getByRole('button', { name: 'Actions for task' }).click();
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await expect(page.getByRole('alertdialog')).toContainText('untracked  <b>notes.md');
  await page.getByRole('button', { name: 'Rescue and remove' }).click();
  const command = await page
    .getByRole('status')
    .filter({ hasText: 'refs/roam/rescue/task' })
    .locator('pre')
    .textContent();
  expect(agent.tree.has()).toBe(false);
  const restored = project.restore({ cleanUp: { path: agent.tree.path, rescue: { commands: [command] } } });
  expect(restored.read('<b>notes.md')).toBe('draft\n');
});
