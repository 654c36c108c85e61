// Messages and turns: each message is one whole turn, and the state says how the turn ended.

import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { ADAPTERS } from '../../../packages/agents/src/adapters/find-adapter.ts';
import { expect } from '../../support/fixtures.ts';
import { BOTH_HOMES, conformance, test } from './workplace.ts';

conformance(
  'a turn is interrupted by roam interrupt, by Esc and by a message, and fails on an API error',
  { homes: BOTH_HOMES },
  async ({ roam, work, cli, isCustomised }) => {
    const { prompts } = work.model;
    await work.settle();
    const agent = await work.run({ prompt: 'Think [hold]' });
    await expect.poll(() => prompts.length).toBe(1);
    await agent.reaches('working');
    expect(await agent.interrupt()).toMatchObject({ state: 'idle' });

    await agent.send('Think more [hold]');
    await expect.poll(() => prompts.length).toBe(2);
    expect(await agent.ask('Stop that', { now: true })).toMatchObject({ reply: 'Reply 3.' });
    expect(prompts).toEqual(['Think [hold]', 'Think more [hold]', 'Stop that']);

    const failure = await roam.run(['send', agent.id, '--json', '--wait', 'Fail [error]']);
    expect([failure.code, JSON.parse(failure.stdout).outcome]).toEqual([1, 'failed']);
    await agent.becomes({ state: 'failed', process: 'alive', summary: expect.stringContaining('Scripted failure') });
    expect(await agent.ask('Carry on')).toMatchObject({ outcome: 'completed' });

    if (isCustomised) return;
    await agent.send('Think again [hold]');
    await expect.poll(() => prompts.at(-1)).toContain('again');
    await agent.shows(/Think again.*Shall I go on/s);
    const [first, second] = ADAPTERS.get(cli).profile.input.interrupt ?? ['Escape'];
    await agent.keys(first);
    if (second) {
      await expect.poll(() => agent.screen(), { intervals: [20] }).toMatch(/esc again/);
      await agent.keys(second);
    }
    await agent.reaches('idle');
  },
);

conformance('a first turn is interrupted as soon as it is reported', { homes: ['customised'] }, async ({ work }) => {
  await work.settle();
  const agent = await work.run({ prompt: 'Think [hold]' });
  await agent.reaches('working');
  expect(await agent.interrupt()).toMatchObject({ state: 'idle', process: 'alive' });
});

conformance('a message waits for a draft, and text never acts as keys', async ({ roam, work }) => {
  const { model, folder } = work;
  await work.settle();
  const agent = await work.run();
  await agent.reaches('idle');
  await agent.keys('half a sent');
  await roam.shows(agent.id, 'half a sent');
  await agent.send('From the inbox');
  await agent.becomes({ inbox: { waiting: 1, held: { reason: 'draft' } } });
  await agent.keys('ence');
  await roam.shows(agent.id, 'half a sentence');
  await agent.keys('Enter');
  await expect.poll(() => model.prompts).toEqual(['half a sentence', 'From the inbox']);

  const tall = Array.from({ length: 80 }, (_, line) => `line ${line} of a long message, to fill the box`).join('\n');
  for (const text of ['!touch shell.txt', '/clear', 'exit', 'see @read', 'a path C:\\', 'né 日本語 🙂', tall]) {
    expect(await agent.ask(text), text).toMatchObject({ outcome: 'completed' });
    expect(model.lastRequest).toContain(JSON.stringify(text).slice(1, -1));
  }
  expect(model.prompts).toHaveLength(9);
  expect(model.lastRequest).toContain('half a sentence');
  expect(existsSync(join(folder, 'shell.txt'))).toBe(false);
});

conformance(
  '20 multi-line messages in a row are 20 whole turns, through a kill of the server',
  async ({ roam, work }) => {
    await work.settle();
    const agent = await work.run();
    const texts = Array.from({ length: 20 }, (_, n) => `Message ${n}\n\n  indented\n- item\nend of ${n}`);
    const device = await roam.device();
    for (const text of texts) await device.request('POST', `/sessions/${agent.id}/messages`, { text });
    await expect.poll(() => work.model.prompts.length).toBeGreaterThan(4);
    await roam.killServer();
    await expect.poll(async () => (await agent.show()).inbox.waiting, { timeout: 240_000 }).toBe(0);
    await agent.reaches('completed');
    expect(work.model.prompts.map((text) => text.trimEnd())).toEqual(texts);
    expect((await agent.messages()).map(({ status }) => status)).toEqual(texts.map(() => 'accepted'));
  },
);

conformance('a message is sent though the agent stalls just as it shows the paste', async ({ roam, work }) => {
  await work.settle();
  const agent = await work.run({ prompt: 'Say hello' });
  await agent.reaches('completed');
  const client = await (await roam.device()).attach(agent.id);
  await client.frame('snapshot');
  const { pid } = await agent.show();
  // `roam.signal` checks that the pid is the test's own, which is slow. Check now, so that the SIGSTOP below can be instant.
  roam.signal(pid, 0);
  client.socket.on('message', function stall(data) {
    if (!data.includes('quince')) return;
    client.socket.off('message', stall);
    process.kill(-pid, 'SIGSTOP');
    setTimeout(() => process.kill(-pid, 'SIGCONT'), 1500);
  });
  expect(await agent.ask('Two lines\nquince')).toMatchObject({ status: 'accepted' });
  expect(work.model.prompts.at(-1)).toBe('Two lines\nquince');
});

conformance('a usage limit shows as waiting, with its reset time', async ({ roam, work }) => {
  // For Claude Code, only a subscription has such limits.
  Object.assign(roam.env, {
    CLAUDE_CODE_OAUTH_TOKEN: roam.env.ANTHROPIC_AUTH_TOKEN,
    ANTHROPIC_AUTH_TOKEN: undefined,
  });
  await work.settle();
  const agent = await work.run({ prompt: 'Use it all [limit]' });
  const { resetsAt } = await agent.reaches('waiting');
  // Agents round the time to a minute.
  expect(Math.abs(Date.parse(resetsAt) - work.model.resetsAt * 1000)).toBeLessThan(120_000);
  expect(await agent.send('More')).toMatchObject({ status: 'queued' });
});

conformance('a throttle is not a usage limit, and holds no message', async ({ work }) => {
  await work.settle();
  const agent = await work.run({ prompt: 'Too fast [throttle]' });
  // An agent either gives up or tries again.
  await expect.poll(async () => work.model.prompts.length > 1 || (await agent.show()).state === 'failed').toBe(true);
  expect(await agent.show()).toMatchObject({ state: expect.stringMatching(/working|failed/), resetsAt: null });
  expect(await agent.ask('Slowly, then', { now: true })).toMatchObject({ outcome: 'completed' });
});

test.describe('gemini', () => {
  test.use({ cli: 'gemini' });

  // Gemini CLI can draw a cursor move before its key handler knows of it. A Left with no Right after it imitates that.
  test('a message is sent whole though Enter finds the cursor one place short of the end', async ({ roam, work }) => {
    await work.settle();
    appendFileSync(join(roam.folder, 'state/config.toml'), 'input.settle = ["Left"]\n');
    const agent = await work.run();
    const texts = ['a path C:\\', 'end it with \\n', 'ask @nobody ', 'plain words'];
    for (const text of texts) expect(await agent.ask(text), text).toMatchObject({ outcome: 'completed' });
    expect(work.model.prompts).toEqual(texts.map((text) => text.trim()));
  });
});
