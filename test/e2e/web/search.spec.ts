// The search page. history.spec.ts has the jump to a row, and Find.

import { expect } from '../../support/fixtures.ts';
import { look } from '../../support/looks.ts';
import { pairPage } from '../../support/page.ts';
import { phone } from '../../support/phone.ts';
import { test as base } from '../../support/scripted.ts';
import { CONVERSATION, withTranscript } from '../../support/web-dashboard.ts';

const test = base.extend({ phone });

/** An agent whose tool's output is far back in its conversation, and a program that printed the same word. */
async function startSessions(roam, scripted) {
  const later = Array.from({ length: 500 }, (_, index) => ['assistant', `Reply ${index}.`]);
  await withTranscript(roam, scripted, [...CONVERSATION, ...later]);
  await (await scripted.dispatch({ agent: 'hooked', name: 'work', prompt: 'Look around' })).reaches('completed');
  await roam.start('job', 'echo before; echo "  listing 42 files"; echo after');
  await roam.ended('job');
}

test('the search page takes a regular expression, a time and context, and keeps them in its address', {
  tag: '@nightly',
}, async ({ roam, scripted, page }) => {
  await startSessions(roam, scripted);
  await pairPage(page, roam);
  await page.getByRole('link', { name: 'Search all history' }).click();
  await page.getByRole('searchbox').fill('listing( \\d+');
  await page.getByRole('checkbox', { name: 'Regular expression' }).click();
  await expect(page.getByText('is not a regular expression')).toBeVisible();

  await page.getByRole('searchbox').fill('listing( \\d+)?');
  await page.getByRole('combobox', { name: 'Time' }).selectOption('Past day');
  await page.getByRole('combobox', { name: 'Context' }).selectOption('1 line of context');
  await expect(page).toHaveURL(/context=1/);
  await page.reload();
  await expect(page.locator('mark')).toHaveText(['listing 42', 'listing']);
  await expect(page.getByRole('region', { name: 'job' })).toContainText(/row 1before +listing 42 filesafter/);
  await expect(page.getByRole('combobox', { name: 'Time' })).toHaveValue('1d');
});

test("a match in an archived agent's conversation opens at its entry", { tag: '@nightly' }, async ({
  roam,
  scripted,
  page,
}) => {
  await startSessions(roam, scripted);
  await roam.ok(['archive', '--force', 'work']);
  await pairPage(page, roam);
  await page.getByRole('link', { name: 'Search all history' }).click();
  await page.getByRole('searchbox').fill('listing');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Bash output' }).click();
  await expect(page).toHaveURL(/conversation/);
  await expect(page.getByText('<b>listing</b>')).toBeInViewport();
});

test('matches with context fit a phone', { tag: '@nightly' }, async ({ roam, scripted, phone }) => {
  await startSessions(roam, scripted);
  await pairPage(phone, roam);
  await phone.goto(new URL('/search?text=listing&context=1', phone.url()).href);
  await expect(phone.locator('mark')).toHaveCount(2);
  await look(phone, 'search-context');
});

test("a tool's long name fits a phone", { tag: '@nightly' }, async ({ roam, scripted, phone }) => {
  const call = { type: 'tool_use', id: 'one', name: `mcp__${'long_'.repeat(12)}name`, input: { command: 'quince' } };
  await withTranscript(roam, scripted, [CONVERSATION[0], ['assistant', [call]]]);
  await (await scripted.dispatch({ agent: 'hooked', prompt: 'Look around' })).reaches('completed');
  await phone.goto(`${await pairPage(phone, roam)}/search?text=quince`);
  await phone.getByRole('link', { name: call.name }).tap();
  await expect(phone.locator('summary').getByText(call.name)).toBeInViewport({ ratio: 1 });
  await look(phone, 'long-tool-name');
});
