// The trash, --trust and the confirmation of a push, in the web app.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/github.ts';
import { dispatched, input, notices, openDashboard } from '../../support/web-dashboard.ts';

for (const [device, viewport] of Object.entries({
  desktop: { width: 1280, height: 800 },
  phone: { width: 390, height: 844 },
})) {
  test(`${device}: a push is confirmed, and a removed worktree's files are restored`, { tag: '@nightly' }, async ({
    page,
    roam,
    project,
  }) => {
    const shoot = (name: string) =>
      page.screenshot({ path: `test-results/screens/${name}-${device}.png`, animations: 'disabled' });
    const press = (name: string, within = page) => within.getByRole('button', { name, exact: true }).click();
    const { id, tree } = await project.withUnpushedBase();
    tree.write({ 'secret.local': 'secret\n' });
    const url = await openDashboard(page, roam);
    await page.setViewportSize(viewport);

    await page.goto(`${url}/s/${id}/changes`);
    await press('Push');
    await press('Push', page.getByRole('dialog'));
    const question = page.getByRole('alertdialog');
    await expect(question).toContainText('Not for the public');
    expect(project.remote.branches).toEqual(['main']);
    await shoot('publish');
    await press('Publish them');
    await expect(notices(page)).toContainText('Pushed roam/task');

    await page.getByRole('button', { name: 'Actions for task' }).first().click();
    await page.getByRole('menuitem', { name: /Remove/ }).click();
    await shoot('remove');
    await press('Remove', question);
    await expect(notices(page)).toContainText('secret.local');
    await press('Dismiss', notices(page).getByRole('status').last());
    await press('Settings');
    await page.getByRole('menuitem', { name: 'Trash' }).click();
    await expect(page.getByRole('list', { name: 'Removed worktrees' })).toContainText('30 days left');
    await shoot('trash');
    await press('Restore task');
    await shoot('trash-restore');
    await press('Restore');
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
