// The Conversation view of a long conversation, in a browser and on a phone.

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { button, pairPage, typeLine } from '../../support/page.ts';
import { phone } from '../../support/phone.ts';
import { test as base } from '../../support/scripted.ts';
import { CONVERSATION, withTranscript } from '../../support/web-dashboard.ts';

const test = base.extend({ phone });

const replies = (from: number, count: number) =>
  Array.from({ length: count }, (_, index) => ['assistant', `Reply ${from + index}.`]);
const LONG_OUTPUT = `${'a line\n'.repeat(5000)}a rusty needle\n${'a line\n'.repeat(5000)}`;

async function longConversation(scripted) {
  await withTranscript(scripted.roam, scripted, [
    CONVERSATION[0],
    ...replies(0, 300),
    CONVERSATION[1],
    ['user', [{ type: 'tool_result', tool_use_id: 'one', content: LONG_OUTPUT }]],
    ...replies(300, 400),
  ]);
  const agent = await scripted.dispatch({ agent: 'hooked', name: 'work', prompt: 'Look around' });
  await agent.reaches('completed');
  return agent;
}

const reply = (page, number: number) => page.getByText(`Reply ${number}.`, { exact: true });

test('the conversation and the messages are pushed, and earlier entries come page by page', async ({
  page,
  roam,
  scripted,
}) => {
  const url = await pairPage(page, roam);
  const agent = await longConversation(scripted);
  await page.clock.install();
  await page.goto(`${url}/s/${agent.id}/conversation`);
  await expect(reply(page, 699)).toBeInViewport();
  const record = { type: 'assistant', timestamp: new Date(), message: { content: 'Reply 700.' } };
  appendFileSync(join(roam.folder, 'transcript.jsonl'), `${JSON.stringify(record)}\n`);
  await expect(reply(page, 700)).toBeInViewport();

  const requests = [];
  page.on('request', (request) => request.method() === 'GET' && requests.push(request.url()));
  await page.clock.runFor(10_000);
  await typeLine(page, 'Wait [hold never]');
  await agent.reaches('working');
  await agent.send('Afterwards');
  await expect(page.getByRole('list', { name: 'Messages' })).toContainText('Afterwards');
  expect(requests.filter((request) => /\/(conversation|messages)(\?|$)/.test(request))).toEqual([]);

  await button(page, 'Show earlier').click();
  await expect(reply(page, 300)).toBeAttached();
  await expect(reply(page, 500)).toBeInViewport();
  await button(page, 'Show earlier').click();
  await expect(button(page, 'Show earlier')).toHaveCount(0);
  await page.locator('summary').click();
  await expect(page.getByText('characters left out')).toBeVisible();
  await button(page, 'Show what is left out').click();
  await expect(page.getByText('a rusty needle')).toBeVisible();
});

/** Whether the highlighted text is what a person sees at its place on the page. */
const showsHighlight = (page) =>
  page.evaluate(() => {
    const [range] = CSS.highlights.get('found-text') ?? [];
    const box = range?.getBoundingClientRect();
    return box && document.elementFromPoint(box.x + 1, box.y + 1)?.contains(range.startContainer) && `${range}`;
  });

test('a link opens the conversation at text in the middle of a long output', { tag: '@nightly' }, async ({
  page,
  phone,
  roam,
  scripted,
}) => {
  const agent = await longConversation(scripted);
  const { entries } = await roam.api.get(`${agent.path}/conversation`, { limit: 2000 });
  const { position } = entries.find(({ type }) => type === 'tool');
  for (const [name, screen] of Object.entries({ 'desktop-found-entry': page, 'found-entry': phone })) {
    await screen.goto(`${await pairPage(screen, roam)}/s/${agent.id}/conversation?entry=${position}&find=Rusty+Needle`);
    await expect.poll(() => showsHighlight(screen)).toBe('rusty needle');
    await screen.screenshot({ path: `test-results/phone/${name}.png` });
    await button(screen, 'Show later').click();
    await expect(reply(screen, 598)).toBeAttached();
    await expect(reply(screen, 398)).toBeInViewport();
    await button(screen, 'Go to the end').scrollIntoViewIfNeeded();
    await screen.screenshot({ path: `test-results/phone/${name}-later.png` });
    await button(screen, 'Go to the end').click();
    await expect(reply(screen, 699)).toBeInViewport();
  }
});
