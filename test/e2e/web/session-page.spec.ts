import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/github.ts';
import { button, pageShows, pairPage, typeLine } from '../../support/page.ts';
import { CONVERSATION, openDashboard, press, replyBox, withTranscript } from '../../support/web-dashboard.ts';

test('the conversation has senders, safe Markdown and tool calls that open', async ({ page, roam, scripted }) => {
  const url = await pairPage(page, roam);
  await withTranscript(roam, scripted, CONVERSATION);
  const agent = await scripted.dispatch({ agent: 'hooked', prompt: 'Look around' });
  await agent.reaches('completed');
  const outside = [];
  page.on('request', (request) => request.url().startsWith(url) || outside.push(request.url()));
  await page.goto(`${url}/s/${agent.id}/conversation`);

  await expect(page.getByRole('article')).toHaveText([/^You.*Look around$/, /^Typed in the terminal.*By hand$/]);
  const reply = page.locator('.markdown');
  await expect(reply.locator('strong')).toHaveText('two');
  await expect(reply).toContainText('<script>alert(1)</script>');
  await expect(reply.getByRole('link')).toHaveText(['good', 'Image: secret']);
  await expect(reply.locator('img, script')).toHaveCount(0);
  await expect(page.getByText('<b>listing</b>')).toHaveCount(0);
  await page.locator('summary', { hasText: 'Bashls <dir>failed' }).click();
  await expect(page.getByText('<b>listing</b>')).toBeVisible();
  await typeLine(page, 'From the page');
  await expect.poll(() => scripted.prompts(agent).at(-1)).toBe('From the page');
  expect(outside).toEqual([]);
});

test('a reply that is too deep or too wide for Markdown is shown as it is', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  const table = `${'|a'.repeat(2000)}\n${'|-'.repeat(2000)}\n${'|\n'.repeat(5000)}`;
  const replies = ['>'.repeat(5000), '- '.repeat(5000), `${'*'.repeat(5000)}a${'*'.repeat(5000)}`, table];
  const url = await pairPage(page, roam);
  await withTranscript(
    roam,
    scripted,
    [...replies, '**Last**'].map((text) => ['assistant', text]),
  );
  const agent = await scripted.dispatch({ agent: 'hooked', prompt: 'Look around' });
  await agent.reaches('completed');
  await page.goto(`${url}/s/${agent.id}/conversation`);
  await expect(page.locator('.markdown strong')).toHaveText('Last');
  expect(await page.locator('.plain-text').allTextContents()).toEqual(replies.map((text) => text.trim()));
});

test('attaching tells what happened meanwhile, and one key opens a shell in the worktree', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
}) => {
  const agent = await project.run({ name: 'task', prompt: '[run touch made.txt; echo Made]' });
  await agent.becomes({ readyForReview: true, unseen: true });
  await openDashboard(page, roam);
  await press(page, 'Enter');
  await expect(page.getByText('While you were away: 1 prompt, 1 reply; review: 1 file')).toBeVisible();
  await agent.becomes({ unseen: false });
  await pageShows(page, /^>/);
  await press(page, 'Control+Backquote');
  await expect(page).toHaveTitle(/shell/);
  await pageShows(page, /[$#]$/);
  await typeLine(page, 'ls');
  await pageShows(page, 'made.txt');
});

test('the conversation can interrupt a turn, and whoever has read it gets no recap', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  const agent = await scripted.dispatch({ prompt: '[hold never]' });
  const recaps = [];
  page.on('request', (request) => request.url().endsWith('/recap') && recaps.push(request.url()));
  await page.goto(`${await pairPage(page, roam)}/s/${agent.id}/conversation`);
  await button(page, 'Interrupt its turn').click();
  await agent.reaches('idle');
  await expect(button(page, 'Interrupt its turn')).toHaveCount(0);
  await page.getByRole('link', { name: 'Terminal' }).click();
  await pageShows(page, /^>/);
  expect(recaps).toEqual([]);
});

test("a dialog shows its options' descriptions, a text option leads to the reply box, and a set-up screen can be continued", {
  tag: '@nightly',
}, async ({ page, roam, scripted }) => {
  const script = roam.write(
    'asker',
    String.raw`report() { printf '\033]7501;state=%s\007' "$1"; }
    printf '█▀█\nWelcome. Press Enter\n'; report blocked:kind=auth; read
    printf '\033[H\033[JWhich?\n❯ 1. Apple   Crisp\n  2. Type something\n'; report working; report blocked:kind=question; read`,
  );
  scripted.configure('', `[agents.asker]\ncommand = ["bash", "${script}"]\ndialog.text_option = "^Type"`);
  const agent = await scripted.dispatch({ agent: 'asker' });
  expect((await agent.reaches('needs-input')).prompt).toMatchObject({ kind: 'setup', text: 'Welcome. Press Enter' });
  await page.goto(`${await pairPage(page, roam)}/s/${agent.id}/conversation`);
  await button(page, 'Continue').click();
  await expect(button(page, '1 Apple Crisp')).toBeVisible();
  await button(page, '2 Type something').click();
  await expect(replyBox(page)).toBeFocused();
  expect(await refusal(agent.answer({ option: 2 }))).toContain('--text');
});
