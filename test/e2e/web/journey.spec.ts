import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, needs, test } from '../../support/fixtures.ts';
import { pageScreen, pageShows, pairPage, typeLine } from '../../support/page.ts';
import { isAlive } from '../../support/processes.ts';
import { COUNTER, expectCounting } from '../../support/roam.ts';
import { startAgent, startSshd } from '../../support/sshd.ts';

test('bash, vim and a counter outlive every client and the server', async ({ roam, context, page }) => {
  needs('sshd', 'ssh', 'vim');
  const ssh = await startSshd(roam);
  const bash = await roam.shell('bash');
  const vim = await roam.start('vim', ['vim', '-u', 'NONE', '-N', '-n', 'notes.txt']);
  const counter = await roam.start('counter', COUNTER);

  const app = await pairPage(page, roam);
  await page.getByRole('link', { name: /^bash/ }).click();
  await pageShows(page, 'ready$');
  await typeLine(page, 'FROM_BROWSER=forty');
  await page.getByRole('link', { name: /vim$/ }).click();
  await pageShows(page, '~\n~');
  await typeLine(page, 'ifrom the browser');

  const terminals = { bash: ssh('attach bash'), vim: ssh('attach vim'), counter: ssh('attach counter') };
  await terminals.bash.shows('FROM_BROWSER=forty');
  terminals.bash.type('FROM_SSH=two\r');
  await terminals.vim.shows('from the browser');
  terminals.vim.type('from ssh');
  await pageShows(page, /from the browser\nfrom ssh/);
  await roam.shows('bash', /FROM_SSH=two\nready\$/);
  await terminals.counter.shows(/count \d+/);

  await page.close();
  for (const terminal of Object.values(terminals)) await terminal.hangUp();
  await expect.poll(async () => (await roam.sessions()).map(({ clients }) => clients)).toEqual([0, 0, 0]);
  const counted = expectCounting(await roam.logs('counter'), 'count ');
  await roam.killServer();
  for (const { pid } of [bash, vim, counter]) expect(isAlive(pid)).toBe(true);

  // The first command over SSH starts the server again, on the port that the browser's token belongs to.
  const back = ssh('attach bash');
  await back.shows('FROM_SSH=two');
  back.type('echo "$FROM_BROWSER-$FROM_SSH $$"\r');
  await back.shows(`forty-two ${bash.pid}`);

  const later = await context.newPage();
  await later.goto(`${app}/s/${vim.id}`);
  await pageShows(later, /from the browser\nfrom ssh/);
  await expect
    .poll(async () => (await pageScreen(later)) === (await roam.session('vim').screen()).trimEnd())
    .toBe(true);
  expect((await roam.sessions()).map(({ pid }) => pid)).toEqual([bash.pid, vim.pid, counter.pid]);
  await later.keyboard.press('Escape');
  await typeLine(later, ':wq');
  await expect(later.getByText('This session exited with code 0.')).toBeVisible();
  expect(readFileSync(join(roam.folder, 'notes.txt'), 'utf8')).toBe('from the browser\nfrom ssh\n');

  await expect.poll(async () => expectCounting(await roam.logs('counter'), 'count ')).toBeGreaterThan(counted + 20);
});

for (const depth of ['a short', 'a deep']) {
  test(`a session in ${depth} home follows the SSH agent of the newest login`, { tag: '@nightly' }, async ({
    roam,
  }) => {
    needs('sshd', 'ssh');
    if (depth === 'a deep') roam.env.ROAM_HOME = join(roam.folder, 'deep'.repeat(30));
    const ssh = await startSshd(roam);

    const first = ssh("new --name work -- env 'PS1=ready$ ' bash --norc", {
      agent: await startAgent(roam, 'monday-key'),
    });
    await first.shows('ready$');
    first.type('ssh-add -l\r');
    await first.shows('monday-key');
    await first.hangUp();

    const second = ssh('attach work', { agent: await startAgent(roam, 'tuesday-key') });
    await second.shows('monday-key');
    second.type('ssh-add -l\r');
    await second.shows('tuesday-key');
    await roam.session('work').remove({ force: true });
  });
}
