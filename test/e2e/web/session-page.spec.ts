import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/github.ts';
import { button, openSession, pageShows, pairPage, typeLine } from '../../support/page.ts';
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
  await withTranscript(roam, scripted, [
    ['user', 'Look around'],
    ...[...replies, '**Last**'].map((text) => ['assistant', text]),
  ]);
  const agent = await scripted.dispatch({ agent: 'hooked', prompt: 'Look around' });
  await agent.reaches('completed');
  await page.goto(`${url}/s/${agent.id}/conversation`);
  await expect(page.locator('.markdown strong')).toHaveText('Last');
  expect(await page.locator('.plain-text').allTextContents()).toEqual([
    'Look around',
    ...replies.map((text) => text.trim()),
  ]);
});

test('attaching tells what happened meanwhile', { tag: '@nightly' }, async ({ page, roam, project }) => {
  const agent = await project.run({ prompt: '[run touch made.txt; echo Made]' });
  await agent.becomes({ readyForReview: true, unseen: true });
  await openDashboard(page, roam);
  await press(page, 'Enter');
  await expect(page.getByText('While you were away: Needs review · Changed made.txt · Said “Made”')).toBeVisible();
  await agent.becomes({ unseen: false });
});

test("one key opens a shell in the agent's worktree", { tag: '@nightly' }, async ({ page, roam, project }) => {
  await openSession(page, roam, await project.run({ prompt: '[run touch made.txt]' }), /^>/);
  await press(page, 'Control+Backquote');
  await expect(page).toHaveTitle(/shell/);
  await pageShows(page, /[$#]$/);
  await typeLine(page, 'ls');
  await pageShows(page, 'made.txt');
});

test('the conversation can interrupt a turn', { tag: '@nightly' }, async ({ page, roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: '[hold never]' });
  await page.goto(`${await pairPage(page, roam)}/s/${agent.id}/conversation`);
  await button(page, 'Interrupt its turn').click();
  await agent.reaches('idle');
  await expect(button(page, 'Interrupt its turn')).toHaveCount(0);
});

test('whoever has read the conversation gets no recap in the terminal', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  const agent = await scripted.dispatch({ prompt: 'Finish' });
  await agent.reaches('completed');
  const recaps = [];
  page.on('request', (request) => request.url().endsWith('/recap') && recaps.push(request.url()));
  await page.goto(`${await pairPage(page, roam)}/s/${agent.id}/conversation`);
  await expect(page.getByRole('article').first()).toContainText('Finish');
  await page.getByRole('link', { name: 'Terminal' }).click();
  await pageShows(page, /^>/);
  expect(recaps).toEqual([]);
});

/** Opens the conversation of an agent that runs this bash script, in which `report STATE` sends a status report. */
async function openScript(page, scripted, script: string) {
  const path = scripted.roam.write('asker', String.raw`report() { printf '\033]7501;state=%s\007' "$1"; }; ${script}`);
  scripted.configure('', `[agents.asker]\ncommand = ["bash", "${path}"]\ndialog.text_option = "^Type"`);
  const agent = await scripted.dispatch({ agent: 'asker' });
  await agent.reaches('needs-input');
  await page.goto(`${await pairPage(page, scripted.roam)}/s/${agent.id}/conversation`);
  return agent;
}

test('a set-up screen with no options can be continued', { tag: '@nightly' }, async ({ page, scripted }) => {
  const script = String.raw`printf '█▀█\nWelcome. Press Enter\n'; report blocked:kind=auth; read; report idle; read`;
  const agent = await openScript(page, scripted, script);
  expect((await agent.show()).prompt).toMatchObject({ kind: 'setup', text: 'Welcome. Press Enter' });
  // The profile does not describe this screen, so at first it is shown as it is, with keys.
  await button(page, 'Hide the screen').click();
  await button(page, 'Continue').click();
  await agent.reaches('idle');
});

test("a question shows its options' descriptions, and its text option leads to the reply box", {
  tag: '@nightly',
}, async ({ page, scripted }) => {
  const script = String.raw`printf 'Which?\n❯ 1. Apple   Crisp\n  2. Type something\n'; report working; report blocked:kind=question; read`;
  const agent = await openScript(page, scripted, script);
  await expect(button(page, '1 Apple Crisp')).toBeVisible();
  await button(page, '2 Type something').click();
  await expect(replyBox(page)).toBeFocused();
  expect(await refusal(agent.answer({ option: 2 }))).toContain('--text');
});
