// What is typed at a password prompt is neither shown nor kept.

import { test as base, expect } from '../../support/fixtures.ts';
import { look } from '../../support/looks.ts';
import { pairPage, typeLine } from '../../support/page.ts';
import { output, phone, tap } from '../../support/phone.ts';
import { waitFor } from '../../support/roam.ts';
import { peek, replyBox, row } from '../../support/web-dashboard.ts';

const test = base.extend({ phone });
const nightly = { tag: '@nightly' };

const lineBox = (page) => page.getByRole('textbox', { name: 'Line' });
const maskedBox = (page) => page.locator('.message-box input[type=password]');
const stored = (page) => page.evaluate(() => JSON.stringify(localStorage));

/** Asks once the file "go" exists. Raw mode, as over ssh, leaves only the prompt's words to go by. */
const asks = (prompt: string, mode: string) =>
  `echo ready; ${waitFor('go')}; stty ${mode}; printf '%s' "${prompt}"; read -r line; stty sane; echo; echo "has \${#line} letters"; cat`;

for (const [kind, prompt, mode] of [
  ['a password prompt', 'Password: ', '-echo -icanon'],
  ['a prompt that wraps', "Enter passphrase for key '/home/someone/.ssh/a-long-name': ", '-echo -icanon'],
  ['any prompt that has turned echo off', 'Unlock the vault> ', '-echo'],
]) {
  test(`the line box is masked at ${kind}`, nightly, async ({ roam, phone }) => {
    const { id } = await roam.start('work', asks(prompt, mode), { size: { cols: 40, rows: 20 } });
    await phone.goto(`${await pairPage(phone, roam)}/s/${id}`);
    await expect(output(phone)).toContainText('ready');
    await lineBox(phone).tap();
    await phone.keyboard.type('hun');
    roam.write('go', '');
    await expect(maskedBox(phone), 'the keyboard stays open').toBeFocused();
    await phone.keyboard.type('ter2');
    expect(await stored(phone)).not.toContain('hun');
    await phone.keyboard.press('Enter');
    await expect(output(phone)).toContainText('has 7 letters');

    await expect(maskedBox(phone)).toHaveCount(0);
    await typeLine(phone, 'plain');
    await roam.shows('work', 'plain\nplain');
  });
}

test('a password can be looked at, and stays masked if its prompt goes away', nightly, async ({ roam, phone }) => {
  const { id } = await roam.start('work', `printf 'Password: '; ${waitFor('go')}; echo; echo timed out; cat`);
  await phone.goto(`${await pairPage(phone, roam)}/s/${id}`);
  await maskedBox(phone).fill('hunter2');
  await look(phone, 'password', { box: maskedBox(phone) });
  await tap(phone, 'Type directly');
  await expect(phone.getByLabel('Type into the terminal'), 'or the keyboard would show it').toHaveAttribute(
    'type',
    'password',
  );
  await tap(phone, 'Type directly');

  roam.write('go', '');
  await expect(output(phone)).toContainText('timed out');
  await expect(maskedBox(phone)).toHaveValue('hunter2');
  await tap(phone, 'Show the password');
  await expect(lineBox(phone)).toHaveAttribute('type', 'text');
  expect(await stored(phone)).not.toContain('hunter2');
});

test("the peek's box is masked at a password prompt, and leaves no message", nightly, async ({ roam, page }) => {
  await roam.start('work', asks('Unlock the vault> ', '-echo'));
  await pairPage(page, roam);
  await row(page, 'work').click();
  await expect(replyBox(page)).toBeFocused();
  roam.write('go', '');
  await expect(maskedBox(page)).toBeFocused();
  await page.keyboard.type('!pä55 C-c');
  await page.screenshot({ path: 'test-results/covering/desktop-password.png' });
  expect(await stored(page)).not.toContain('55 C-c');
  await page.keyboard.press('Enter');
  await expect(peek(page)).toContainText(/has (9|10) letters/);
  await expect(replyBox(page)).toBeFocused();
  expect(await roam.session('work').messages()).toEqual([]);
});
