import AxeBuilder from '@axe-core/playwright';
import { expect } from '../../support/fixtures.ts';
import { APP_URL, test } from '../../support/github.ts';
import { button, typeLine } from '../../support/page.ts';
import { CONVERSATION, openDashboard, press, row, withTranscript } from '../../support/web-dashboard.ts';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every ${colorScheme} dashboard screen passes axe, and HTML stays text`, { tag: '@nightly' }, async ({
    page,
    roam,
    project,
    scripted,
    github,
  }) => {
    const faults = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    const check = async (visible) => {
      await expect(page.getByText(visible).first()).toBeVisible();
      expect
        .soft(
          (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => [
            id,
            nodes.map(({ html, failureSummary }) => html + failureSummary),
          ]),
          visible,
        )
        .toEqual([]);
      await expect(page.locator('img[src=x]')).toHaveCount(0);
    };
    await page.emulateMedia({ colorScheme });
    await withTranscript(roam, scripted, CONVERSATION);
    project.main.git('remote', 'set-url', 'origin', APP_URL);
    const url = await openDashboard(page, roam);
    await check('No sessions yet');

    const html = '<img src=x>';
    const worker = await project.run({ agent: 'hooked', name: html, group: html, prompt: 'Look around' });
    worker.tree.commit({ 'src/index.js': `// ${html}\nconst start = go("now", 1);\n`, [`${html}.bin`]: '\0' });
    await worker.pullRequest();
    expect(github.pulls).toHaveLength(1);
    await scripted.dispatch({ name: 'broken', prompt: `[error ${html}]` });
    await (await scripted.dispatch({ name: 'asking', prompt: `[permission ${html}]` })).reaches('needs-input');
    await page.setViewportSize({ width: 1440, height: 900 });
    await check(html);
    await row(page, 'asking').click();
    await typeLine(page, html);
    await check('queued');
    await press(page, 'Escape');
    await page.keyboard.type('@');
    await check('@hooked');
    await press(page, 'Backspace');
    for (const [open, visible] of [
      [() => press(page, 'ControlOrMeta+k'), 'Group by state'],
      [() => press(page, '?'), 'In the list'],
      [() => button(page, 'Options').click(), 'For the next task only'],
      [() => page.getByRole('button', { name: /^Repository/ }).click(), 'Add a repository…'],
    ] as const) {
      await open();
      await check(visible);
      await press(page, 'Escape');
      await expect(page.getByText(visible)).toHaveCount(0);
    }
    await page.goto(`${url}/s/${worker.id}/conversation`);
    await page.locator('summary').click();
    await check('<b>listing</b>');
    await page.getByRole('link', { name: /^Changes/ }).click();
    await page.getByRole('button', { name: 'Comment on line 1' }).click();
    await page.keyboard.type(html);
    await check('1 comment not sent yet');
    await page.goto(`${url}/grid`);
    await check('always allow');
    await page.setViewportSize({ width: 380, height: 700 });
    await page.goto(url);
    await check('asking');
    expect(faults).toEqual([]);
  });
}
