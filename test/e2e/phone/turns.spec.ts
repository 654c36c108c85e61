// Turns on a phone. The pictures go to test-results/phone.

import { expect } from '../../support/fixtures.ts';
import { look } from '../../support/looks.ts';
import { button, pairPage } from '../../support/page.ts';
import { phone, tap } from '../../support/phone.ts';
import { test as base } from '../../support/turns.ts';

const test = base.extend({ phone });

test('showing a turn, rewinding, forking and comparing all work by touch', { tag: '@nightly' }, async ({
  roam,
  task,
  phone,
}) => {
  const pick = async (name: string) => {
    await phone.getByRole('button', { name: /^Show:/ }).tap();
    await phone.getByRole('menuitem', { name }).tap();
  };
  await phone.goto(`${await pairPage(phone, roam)}/s/${task.id}/changes`);
  await pick('All turns');
  await look(phone, 'turns');
  await phone.getByRole('button', { name: /^2 / }).tap();
  await expect(phone.getByRole('article')).toContainText('two.txt');
  await look(phone, 'one-turn');

  await tap(phone, 'Fork from here');
  await look(phone, 'fork');
  await tap(phone, 'Fork');
  await expect(phone).toHaveURL(/conversation$/);
  await phone.goto(phone.url().replace(/\/s\/.*/, `/s/${task.id}/changes`));
  await pick('Compare with another agent');
  await tap(phone, 'Compare');
  await expect(button(phone, 'Keep this one')).toHaveCount(2);
  await look(phone, 'compare');

  await pick('All turns');
  await tap(phone, 'Rewind to turn 2');
  await expect(phone.getByRole('dialog')).toContainText('bring back two.txt');
  await look(phone, 'rewind');
  await tap(phone, 'Rewind');
  await expect.poll(() => task.tree.has('two.txt')).toBe(true);
});
