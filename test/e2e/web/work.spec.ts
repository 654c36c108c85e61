// Reviewing, landing and removing an agent's work, in the web app.

import { expect } from '../../support/fixtures.ts';
import { APP_URL, test } from '../../support/github.ts';
import { button } from '../../support/page.ts';
import { dispatched, input, notices, openDashboard } from '../../support/web-dashboard.ts';

for (const [device, viewport] of Object.entries({
  desktop: { width: 1280, height: 800 },
  phone: { width: 390, height: 844 },
})) {
  const shoot = (page, name: string) =>
    page.screenshot({ path: `test-results/screens/${name}-${device}.png`, animations: 'disabled' });

  async function openChanges(page, roam, { id }) {
    const url = await openDashboard(page, roam);
    await page.setViewportSize(viewport);
    await page.goto(`${url}/s/${id}/changes`);
  }

  test(`${device}: a push asks before it publishes other commits`, { tag: '@nightly' }, async ({
    page,
    roam,
    project,
  }) => {
    await openChanges(page, roam, await project.withUnpushedBase());
    await button(page, 'Push').click();
    await button(page.getByRole('dialog'), 'Push').click();
    await expect(page.getByRole('alertdialog')).toContainText('Not for the public');
    expect(project.remote.branches).toEqual(['main']);
    await shoot(page, 'publish');
    await button(page, 'Publish them').click();
    await expect(notices(page)).toContainText('Pushed roam/task');
  });

  test(`${device}: a removed worktree's files are restored from the trash`, { tag: '@nightly' }, async ({
    page,
    roam,
    project,
  }) => {
    const agent = await project.stopped('task');
    const tree = agent.tree.write({ 'secret.local': 'secret\n' });
    await openChanges(page, roam, agent);
    await page.getByRole('button', { name: 'Actions for task' }).first().click();
    await page.getByRole('menuitem', { name: /Remove/ }).click();
    await shoot(page, 'remove');
    await button(page.getByRole('alertdialog'), 'Remove').click();
    await expect(notices(page)).toContainText('secret.local');
    await button(notices(page).getByRole('status').last(), 'Dismiss').click();

    await button(page, 'Settings').click();
    await page.getByRole('menuitem', { name: 'Trash' }).click();
    await expect(page.getByRole('list', { name: 'Removed worktrees' })).toContainText('30 days left');
    await shoot(page, 'trash');
    await button(page, 'Restore task').click();
    await shoot(page, 'trash-restore');
    await button(page, 'Restore').click();
    await expect(page.getByText('The trash is empty.')).toBeVisible();
    expect(tree.read('secret.local')).toBe('secret\n');
  });
}

test("the web app's options trust one pull request, and not the next", { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  github,
}) => {
  project.main.write({ '.worktreeinclude': '*.local\n', 'secret.local': 'secret\n' });
  await roam.addRepo(project.main.path);
  await openDashboard(page, roam);
  for (const [name, isTrusted] of Object.entries({ trusted: true, plain: false })) {
    const fork = project.remote.clone(name);
    fork.commit({ [name]: name });
    const { number } = github.open({ fork, headRefName: 'main' });
    await page.getByRole('button', { name: /Options/i }).click();
    await page.getByLabel('Name', { exact: true }).fill(name);
    await page.getByLabel('Pull request').fill(`${number}`);
    if (isTrusted) await page.getByLabel("Trust a fork's code").check();
    if (isTrusted) await page.screenshot({ path: 'test-results/screens/trust.png', animations: 'disabled' });
    await page.getByRole('button', { name: 'Save' }).click();
    await input(page).fill('Review it');
    await input(page).press('Enter');
    const { worktree } = await (await dispatched(page, roam, name)).show();
    expect(project.main.sh(`ls ${worktree.path}`).includes('secret.local'), name).toBe(isTrusted);
  }
});

test('a merge that conflicts offers to send that to the agent', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  scripted,
}) => {
  const agent = await project.run();
  agent.tree.commit({ 'shared.txt': 'Theirs\n' });
  project.main.commit({ 'shared.txt': 'Mine\n' });
  await page.goto(`${await openDashboard(page, roam)}/s/${agent.id}/changes`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Merge').click();
  await button(dialog, 'Merge').click();
  await expect(dialog).toContainText(/conflicts with main.*shared.txt/s);
  await button(dialog, 'Ask to fix').click();
  await scripted.hears(agent, 'shared.txt');
});

test('review comments follow their lines through an edit and a reload, and go to the agent as one message', {
  tag: '@nightly',
}, async ({ page, roam, project, scripted }) => {
  const agent = await project.run({ prompt: '[run echo "-- a note" > notes.txt; sed -i.local 5d shared.txt]' });
  await page.goto(`${await openDashboard(page, roam)}/s/${agent.id}/changes`);
  const [notes, shared] = ['notes.txt', 'shared.txt'].map((name) => page.getByRole('article', { name }));
  await shared.getByRole('button', { name: 'Comment on deleted line 5' }).click();
  await page.keyboard.type('Why?');
  await notes.getByRole('button', { name: 'Comment on line 1' }).click();
  await page.keyboard.type('Say more.');

  agent.tree.write({ 'notes.txt': 'A title\n-- a note\n' });
  await page.reload();
  await expect(notes.getByRole('textbox', { name: 'notes.txt:2' })).toHaveValue('Say more.');
  await expect(shared.getByRole('table').getByRole('textbox')).toHaveValue('Why?');
  await button(page, 'Send to the agent').click();
  await expect
    .poll(() => scripted.prompts(agent).slice(1))
    .toEqual([
      'Address these review comments on your changes.\n\nnotes.txt:2\n> -- a note\nSay more.\n\n' +
        'shared.txt:5 (a deleted line)\n> line 5\nWhy?',
    ]);
  await expect(page.getByRole('textbox')).toHaveCount(0);
});

test('review comments go back on their lines if sending them is cancelled', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
}) => {
  const agent = await project.run({ prompt: '[run echo "a note" > notes.txt]' });
  await page.goto(`${await openDashboard(page, roam)}/s/${agent.id}/changes`);
  await page.getByRole('button', { name: 'Comment on line 1' }).click();
  await page.keyboard.type('Say more.');
  await page.route('**/api/v1/**', (route) => route.abort());
  await button(page, 'Send to the agent').click();
  await expect(page.getByRole('textbox')).toHaveCount(0);
  await button(page.getByRole('list', { name: 'Sent from this device' }).last(), 'Cancel').click();
  await expect(page.getByRole('textbox', { name: 'notes.txt:1' })).toHaveValue('Say more.');
  await page.screenshot({ path: 'test-results/screens/comments-put-back.png', animations: 'disabled' });
});

test('a conflict that arises while the page asks about other commits is shown, and ends the question', {
  tag: '@nightly',
}, async ({ page, roam, project }) => {
  const agent = await project.withUnpushedBase();
  await page.goto(`${await openDashboard(page, roam)}/s/${agent.id}/changes`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Merge').click();
  await dialog.getByText("Merge into the remote's branch").click();
  await button(dialog, 'Merge').click();
  await expect(page.getByRole('alertdialog')).toContainText('Not for the public');
  project.pushElsewhere({ 'a.txt': 'Theirs\n' });
  await button(page, 'Publish them').click();
  await expect(notices(page)).toContainText(/conflicts with.*a.txt/s);
  await button(dialog, 'Cancel').click();
  await expect(dialog).toHaveCount(0);
  await expect(page.getByRole('alertdialog')).toHaveCount(0);
});

test('the changes page commits, and opens a draft pull request', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  github,
}) => {
  project.main.git('remote', 'set-url', 'origin', APP_URL);
  const agent = await project.run({ prompt: '[run echo new > new.txt]' });
  await page.goto(`${await openDashboard(page, roam)}/s/${agent.id}/changes`);
  await button(page, 'Commit').click();
  await page.keyboard.press('Enter');
  await button(page, 'Open pull request').click();
  await page.getByLabel('Title').fill('Something new');
  await page.getByLabel('As a draft').check();
  await button(page.getByRole('dialog'), 'Open pull request').click();
  await expect(page.getByRole('link', { name: '#1: draft' })).toHaveAttribute(
    'href',
    'https://github.com/acme/app/pull/1',
  );
  expect(github.pulls).toMatchObject([{ title: 'Something new', isDraft: true }]);
});
