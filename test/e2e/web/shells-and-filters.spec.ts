// A shell's row and filters in the web dashboard.

import { dirname } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';
import { input, items, openDashboard, row } from '../../support/web-dashboard.ts';

const NIGHTLY = { tag: '@nightly' };

test("a shell's row shows its command and its folder", NIGHTLY, async ({ page, roam, scripted: _ }) => {
  await roam.shell('term');
  const folder = dirname(roam.write('backend/file', ''));
  await openDashboard(page, roam);
  await expect(items(page)).toContainText(['At prompt 1', 'term']);
  await expect(page.getByText('1 working')).toHaveCount(0);
  await roam.session('term').keys('cd backend; sleep 600', 'Enter');
  await expect(items(page)).toContainText(['Working 1', 'sleep 600']);
  await expect(row(page, 'term').getByText(folder)).toBeVisible();
  await page.setViewportSize({ width: 360, height: 740 });
  await expect(row(page, 'term').getByText(folder)).toBeVisible();
});

test('filters find what the list counts, in either case', NIGHTLY, async ({ page, roam, scripted }) => {
  await roam.shell('resting');
  await roam.start('program', ['cat']);
  await roam.ended((await roam.start('broken', 'exit 1')).id);
  await (await scripted.dispatch({ name: 'thinker', prompt: '[hold never]' })).reaches('working');
  await openDashboard(page, roam);
  await expect(page.getByText('2 working · 1 failed')).toBeVisible();
  const cases = [
    ['s:working', [/Working 2/, /thinker/, /program/]],
    ['a:SCRIPTED', [/Working 1/, /thinker/]],
    ['S:Failed', [/Failed 1/, /broken/]],
    ['s:at-pr', [/At prompt 1/, /resting/]],
  ];
  for (const [filter, listed] of cases) {
    await input(page).fill(filter);
    await expect(items(page)).toHaveText(listed);
  }
});
