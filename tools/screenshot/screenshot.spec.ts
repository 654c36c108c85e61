// Remakes the README's picture from sessions of the real agent CLIs. Every other screen goes to test-results.

import { networkInterfaces } from 'node:os';
import { dirname } from 'node:path';
import { CLIS } from '../../test/long/real-agents/clis.ts';
import { ScriptedModel } from '../../test/long/real-agents/model.ts';
import { addFiles } from '../../test/long/real-agents/workplace.ts';
import { expect } from '../../test/support/fixtures.ts';
import { APP_URL, test } from '../../test/support/github.ts';
import { pairPage } from '../../test/support/page.ts';
import { shoot } from './shoot.ts';
import { FILES, TASKS } from './tasks.ts';

async function setUpAgents(roam, model, folder: string) {
  roam.env.TMPDIR = dirname(roam.write('tmp/.keep', ''));
  const profiles = ['claude', 'codex', 'gemini'].map((name) => {
    const { launch, settled, asksInWorktrees } = CLIS[name];
    const { command, env } = launch(model.url);
    Object.assign(roam.env, env);
    addFiles(roam, settled([asksInWorktrees ? roam.folder : folder]));
    return `[agents.${name}]\ncommand = ${JSON.stringify(command)}\n`;
  });
  roam.write('state/config.toml', profiles.join(''));
  await roam.ok(['profiles', 'install', 'gemini']);
}

async function play(roam, github, folder, { name, agent: cli, prompt, fields, end = 'completed', pull }) {
  const agent = await roam.dispatch({ name, agent: cli, permissionMode: 'ask', prompt, cwd: folder, ...fields });
  while ((await agent.reaches('needs-input', end)).state !== end) await agent.answer('approve');
  if (pull) {
    await agent.commit();
    await agent.pullRequest();
    Object.assign(github.pulls.at(-1), pull);
    if (pull.isMerged) await agent.merge();
  }
  return agent;
}

test('the screens', async ({ roam, project, github, page }) => {
  expect(Object.keys(networkInterfaces()), 'run this with `npm run screenshot`').toEqual(['lo']);
  const model = await new ScriptedModel().start(roam);
  project.main.commit(FILES);
  project.main.git('push', 'origin', 'main');
  const shop = project.remote.clone('shop');
  shop.git('remote', 'set-url', 'origin', APP_URL);
  await setUpAgents(roam, model, shop.path);
  const url = await pairPage(page, roam);

  await shoot(page, 'empty', 'No sessions yet');

  for (const task of TASKS) {
    model.plays.set(task.prompt, [...task.moves]);
    await play(roam, github, shop.path, task);
  }
  await roam.becomes('webhook-retries', { pullRequests: [{ status: 'failing' }] });
  await page.reload();
  await shoot(page, 'list', '2 need input');
  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { name: 'Approve', exact: true })).toBeEnabled();
  await shoot(page, 'peek', 'Asks for permission');
  await page.screenshot({ path: 'docs/dashboard.png' });

  await page.keyboard.press('ArrowDown');
  await shoot(page, 'question', 'Has a question');
  await page.keyboard.press('ArrowDown');
  await shoot(page, 'reply', 'Shall I round refunds');
  await page.keyboard.press('Escape');
  await page.keyboard.type('@');
  await shoot(page, 'completion', '@codex');
  await page.keyboard.press('Backspace');
  for (const [name, open, shown] of [
    ['palette', () => page.keyboard.press('Control+k'), 'Group by state'],
    ['help', () => page.keyboard.press('?'), 'In the list'],
    ['options', () => page.getByRole('button', { name: 'Options', exact: true }).click(), 'For the next task only'],
    ['modes', () => page.getByRole('button', { name: 'Permission mode' }).click(), 'Never ask'],
  ] as const) {
    await open();
    await shoot(page, name, shown);
    await page.keyboard.press('Escape');
    await expect(page.getByText(shown)).toHaveCount(0);
  }
  await page.goto(`${url}/s/coupon-rounding/conversation`);
  await page.locator('summary').last().click();
  await shoot(page, 'conversation', 'Shall I round refunds');
  await page.goto(`${url}/s/coupon-rounding/changes`);
  await page.getByRole('button', { name: 'Comment on line 4' }).first().click();
  await page.keyboard.type('Round half to even, as the bank does.');
  await shoot(page, 'changes', '1 comment not sent yet');
  await page.goto(`${url}/grid`);
  await shoot(page, 'grid', 'Do you want to proceed?');
  await page.goto(`${url}/s/coupon-rounding`);
  await shoot(page, 'terminal', 'Shall I round refunds');
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(url);
  await shoot(page, 'narrow-list', 'stock-migration');
  await page.keyboard.press('Space');
  await shoot(page, 'narrow-peek', 'Asks for permission');
  await page.goto(`${url}/s/coupon-rounding/changes`);
  await shoot(page, 'narrow-changes', 'Math');
});
