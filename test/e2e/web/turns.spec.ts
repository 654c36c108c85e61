// Turns in the Changes tab: showing one, rewinding, forking, and keeping one of two sessions.

import { expect } from '../../support/fixtures.ts';
import { button } from '../../support/page.ts';
import { test } from '../../support/turns.ts';
import { notices, openDashboard } from '../../support/web-dashboard.ts';

const cards = (within) => within.getByRole('article');

async function choose(page, name: RegExp | string, role = 'menuitemradio') {
  await page.getByRole('button', { name: /^Show:/ }).click();
  await page.getByRole(role, { name }).click();
}

test('the Changes tab shows one turn, rewinds to it, and undoes that', async ({ page, roam, task }) => {
  await page.goto(`${await openDashboard(page, roam)}/s/${task.id}/changes`);
  await expect(cards(page)).toHaveText([/one\.txt/]);
  await choose(page, /^Turn 2/);
  await expect(cards(page)).toHaveText([/two\.txt.*two/s]);

  await button(page, 'Rewind to here').click();
  await expect(page.getByRole('dialog')).toContainText(
    /change one\.txt\nbring back two\.txt.*Ignored files are not undone/s,
  );
  await button(page, 'Rewind').click();
  await expect(notices(page)).toContainText('is back to the end of turn 2');
  expect(task.tree.has('two.txt')).toBe(true);

  await task.reaches('completed');
  await choose(page, 'Undo the last rewind', 'menuitem');
  await button(page, 'Undo the rewind').click();
  await expect(notices(page)).toContainText('how it was before');
  expect(task.tree.has('two.txt')).toBe(false);
});

test('what is new since the last look stays after a reload, and takes comments', { tag: '@nightly' }, async ({
  page,
  roam,
  task,
  scripted,
}) => {
  const url = `${await openDashboard(page, roam)}/s/${task.id}/changes`;
  await Promise.all([page.waitForResponse(/\/look$/), page.goto(url)]);
  await page.goto('about:blank');
  await task.works('echo four > four.txt');
  for (let visit = 0; visit < 2; visit++) {
    await page.goto(url);
    await choose(page, /^Since you last looked/);
    await expect(cards(page)).toHaveText([/four\.txt/]);
  }
  await button(page, 'Comment on line 1').click();
  await page.keyboard.type('Why four?');
  await button(page, 'Send to the agent').click();
  await scripted.hears(task, 'four.txt:1\n> four\nWhy four?');
});

test('a fork is compared side by side with its source, and one of them is kept', { tag: '@nightly' }, async ({
  page,
  roam,
  task,
}) => {
  await page.goto(`${await openDashboard(page, roam)}/s/${task.id}/changes`);
  await choose(page, 'All turns', 'menuitem');
  await button(page, 'Fork from turn 2').click();
  await page.getByLabel('Name', { exact: true }).fill('other');
  await button(page, 'Fork').click();
  await expect(notices(page)).toContainText('Started "other"');

  await page.getByRole('link', { name: /^Changes/ }).click();
  await choose(page, 'Compare with another agent', 'menuitem');
  await button(page, 'Compare').click();
  const side = (name) => page.getByRole('region', { name, exact: true });
  await expect(cards(side('other'))).toHaveText([/one\.txt/, /two\.txt/]);
  await expect(cards(side('task'))).toHaveText([/one\.txt.*three/s]);
  await button(page, 'Show the difference').click();
  await expect(cards(page)).toHaveText([/one\.txt.*three/s, /two\.txt/]);

  await button(page, 'Show side by side').click();
  await button(side('other'), 'Keep this one').click();
  await button(page, 'Keep it').click();
  await expect(button(page, 'Show: All changes')).toBeVisible();
  expect((await roam.sessions()).map(({ name }) => name)).toEqual(['other']);
  expect((await roam.sessions('s:archived')).map(({ name }) => name)).toEqual(['task']);
});
