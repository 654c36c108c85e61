import { expect } from '../../support/fixtures.ts';
import { look } from '../../support/looks.ts';
import { button, pairPage } from '../../support/page.ts';
import { choose, output, phone, tap } from '../../support/phone.ts';
import { test as base } from '../../support/project.ts';
import { replyBox, row } from '../../support/web-dashboard.ts';

const test = base.extend({ phone });

test('a session is archived, read and brought back by touch', { tag: '@nightly' }, async ({ roam, project, phone }) => {
  const name = 'a-task-with-a-name-that-is-too-long-for-a-phone';
  await project.run({ name, prompt: 'Take notes [run echo noted | tee notes.txt]' });
  await pairPage(phone, roam);
  await row(phone, name).tap();
  await choose(phone, `Actions for ${name}`, 'Archive');
  await expect(button(phone, 'Rescue and archive')).toBeVisible();
  await look(phone, 'archive-dialog');
  await tap(phone, 'Rescue and archive');
  await phone.getByRole('region', { name: 'Notices' }).getByRole('button', { name: 'Dismiss' }).tap();

  await choose(phone, 'Settings', 'Archived sessions');
  const link = phone.getByRole('link', { name });
  await expect(link).toBeVisible();
  await look(phone, 'archive', { box: phone.getByRole('searchbox') });
  await link.tap();
  await expect(phone.getByRole('region', { name: 'Recent content' })).toContainText('Take notes');
  await look(phone, 'archived-conversation');
  await phone.getByRole('link', { name: 'Terminal' }).tap();
  await expect(output(phone)).toContainText('> ');
  await expect(replyBox(phone)).toBeHidden();
  await look(phone, 'archived-terminal');
  await tap(phone, `Unarchive ${name}`);
  await expect(button(phone, 'Respawn')).toBeVisible();
});
