// roam's own copy of a conversation, as `roam conversation` and the API give it.

import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';
import { CONVERSATION, withTranscript } from '../../support/web-dashboard.ts';

const transcriptOf = (roam) => join(roam.folder, 'transcript.jsonl');

function save(roam, ...records: [type: string, content: unknown][]): void {
  const line = ([type, content]) => `${JSON.stringify({ type, timestamp: new Date(), message: { content } })}\n`;
  appendFileSync(transcriptOf(roam), records.map(line).join(''));
}

const replies = (from: number, count: number, padding = ''): [string, string][] =>
  Array.from({ length: count }, (_, index) => ['assistant', `Reply ${from + index}.${padding}`]);

async function started(scripted, records) {
  await withTranscript(scripted.roam, scripted, records);
  const agent = await scripted.dispatch({ agent: 'hooked', name: 'work', prompt: 'Look around' });
  await agent.reaches('completed');
  return agent;
}

const numbersIn = (text: string) => [...text.matchAll(/Reply (\d+)\./g)].map(([, number]) => Number(number));
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

test('roam conversation prints and follows, through a kill of the server and the loss of the transcript', async ({
  roam,
  scripted,
}) => {
  const agent = await started(scripted, CONVERSATION.slice(0, 3));
  const following = roam.follow(['conversation', 'work', '-f']);
  const opening = '> owner: Look around\n[Bash] ls <dir>\n    <b>listing</b>\n    (failed)\n';
  await expect.poll(() => following.stdout).toBe(opening);
  save(roam, ['assistant', 'Live \x1b]2;taken\x07']);
  await expect.poll(() => following.stdout).toContain('  Live ␛]2;taken␇\n');

  await roam.killServer();
  save(roam, ['assistant', 'Meanwhile']);
  await roam.up();
  await expect.poll(() => following.stdout).toContain('Meanwhile');
  rmSync(transcriptOf(roam));
  await agent.ask('Once more');
  await agent.stop();
  expect(await following.exit).toBe(0);
  const all = `${opening}  Live ␛]2;taken␇\n  Meanwhile\n\n> owner: Once more\n  Done.\n`;
  expect([following.stdout, await roam.ok(['conversation', 'work'])]).toEqual([all, all]);
  expect(await roam.json(['conversation', 'work', '-n', '1'])).toMatchObject([{ type: 'reply', text: 'Done.' }]);
});

test('roam conversation gives all of a long conversation, and --json gives whole outputs', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const output = `${'a'.repeat(50_000)}needle\x9b${'b'.repeat(50_000)}`;
  await started(scripted, [
    ...CONVERSATION.slice(0, 2),
    ['user', [{ type: 'tool_result', tool_use_id: 'one', content: output }]],
    ...replies(0, 5000),
  ]);
  const text = await roam.ok(['conversation', 'work']);
  expect(numbersIn(text)).toEqual(upTo(5000));
  expect(text).toContain('characters left out');
  expect(await roam.ok(['conversation', 'work', '--no-output'])).not.toContain('aaa');
  const json = await roam.ok(['conversation', 'work', '--json']);
  expect(json).not.toContain('\x9b');
  expect([JSON.parse(json).length, JSON.parse(json)[1].output]).toEqual([5002, output]);
});

test('kills of the server and backups, while an agent writes, lose and double nothing', { tag: '@nightly' }, async ({
  roam,
  other,
  scripted,
}) => {
  const agent = await started(scripted, CONVERSATION.slice(0, 1));
  const padding = 'x'.repeat(2000);
  const store = join(roam.home, 'sessions', agent.id, 'conversation.db');
  let count = 0;
  const saveMore = () => {
    save(roam, ...replies(count, 3000, padding));
    count += 3000;
  };
  for (let round = 0; round < 4; round++) {
    saveMore();
    await expect.poll(() => existsSync(`${store}-journal`), { intervals: [1] }).toBe(true);
    await roam.killServer();
    await roam.up();
  }
  // By now the store is too large to be copied in memory.
  for (let round = 0; round < 2; round++) saveMore();
  expect(numbersIn(await roam.ok(['conversation', 'work']))).toEqual(upTo(count));
  const stored = count;
  saveMore();
  const { path } = await roam.json(['backup']);

  await agent.remove({ force: true });
  expect(existsSync(store)).toBe(false);
  rmSync(transcriptOf(roam));
  await other.ok(['restore', path]);
  const restored = numbersIn(await other.ok(['conversation', 'work']));
  expect(restored.length).toBeGreaterThanOrEqual(stored);
  expect(restored).toEqual(upTo(restored.length));
});

test("a guest's stream and pushed messages begin at the link, and end with it", async ({ roam, scripted }) => {
  scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks']));
  const agent = await scripted.dispatch({ agent: 'hooked', prompt: 'Remember quince42' });
  await agent.reaches('completed');
  const guest = await roam.guest(agent.id, 'Sam', { role: 'drive' });
  const events = await guest.socket('/events');
  events.send({ type: 'follow', conversations: [agent.id], messages: [agent.id] });
  expect(await events.frame('messages')).toMatchObject({ messages: [] });

  const texts = [];
  const following = (async () => {
    for await (const { entries } of guest.lines('GET', `${agent.path}/conversation/stream?follow=true`))
      texts.push(...entries.map(({ text }) => text));
  })().catch(() => 'cut off');
  await agent.ask('From the owner');
  await agent.as(guest).ask('From Sam');
  await expect.poll(() => texts).toEqual(['From the owner', 'Done.', 'From Sam', 'Done.']);
  await expect.poll(() => events.all('message').at(-1)?.message).toMatchObject({ done: true, reply: 'Done.' });
  expect(new Set(events.all('message').map(({ message }) => message.text))).toEqual(new Set(['From Sam']));
  expect(events.all('conversation-changed').length).toBeGreaterThan(1);

  await roam.api.delete(`/shares/${guest.share.id}`);
  expect(await following).toBe('cut off');
});

test('roam mail lists more messages than fit in a page', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ name: 'work', prompt: 'Wait [hold never]' });
  await agent.reaches('working');
  for (let number = 1; number < 400; number++)
    await roam.api.post(`${agent.path}/messages`, { text: `Task ${number}` });
  expect(await roam.ok(['mail', 'work', '--json'])).toBe(`${JSON.stringify(await agent.messages(), null, 2)}\n`);
  expect((await roam.ok(['mail', 'work'])).match(/Task \d+/g)).toHaveLength(399);
});
