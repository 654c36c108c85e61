// Which conversation an agent resumes after a rewind, and the copy that it resumes from.

import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { canCut, cutConversation } from '../../apps/server/src/agents/cut-conversation.ts';
import { expect, profile, test } from '../support/in-process/server.ts';
import { CREATOR } from '../support/in-process/settings.ts';

const CUT = { id: 'cut', isStarted: true };

async function stoppedAgent(server) {
  server.configure('', profile('hooked', 'hooks = "own"', ['--hooks']));
  const session = await server.dispatch('A task', { agent: 'hooked' });
  await server.letReact();
  await session.stop();
  return { session, first: session.view.conversation, agent: () => server.services.agents.find(session.id) };
}

test("the chosen conversation is shown at once, and outlasts a crash and the last run's events", async ({ server }) => {
  const { session, agent } = await stoppedAgent(server);
  agent().resumeNext(CUT);
  expect(session.view.conversation).toBe('cut');
  server.crash();
  await server.start();
  await session.respawn();
  await server.letReact();
  expect([session.program.args.slice(-2), session.view.conversation]).toEqual([['--resume', 'cut'], 'cut']);
});

test('after a rewind to the start, the agent begins a new conversation', async ({ server }) => {
  const { session, agent, first } = await stoppedAgent(server);
  agent().resumeNext({ id: null, isStarted: false });
  await server.letReact();
  expect(session.view.conversation).toBeNull();
  await session.respawn();
  expect(session.program.args.at(-2)).toBe('--new');
  expect(session.program.args.at(-1)).not.toBe(first);
});

test('an undo returns to the first conversation, and repeating a step changes nothing', async ({ server }) => {
  const { session, agent, first } = await stoppedAgent(server);
  const before = await server.machine.clock.advanceUntil(agent().conversationToResume());
  for (const conversation of [CUT, CUT, before, before]) agent().resumeNext(conversation);
  expect(agent().record.earlierConversations).toEqual([{ id: 'cut', isRewound: true }]);
  await session.respawn();
  expect(session.program.args.slice(-2)).toEqual(['--resume', first]);
});

test('the conversation of a program that is not a built-in CLI cannot be cut', async ({ server, clock }) => {
  const { agent, first } = await stoppedAgent(server);
  const point = { id: first, until: clock.source.Date.now() };
  expect([canCut(agent()), await cutConversation(agent(), point, agent().session.record)]).toEqual([false, undefined]);
});

/** Dispatches the fake agent as Claude Code, and saves its transcript for it. */
async function claudeWithTranscript(server) {
  server.configure('', profile('imitator', 'hooks = "claude"'));
  const HOME = server.home.root;
  const session = await server.dispatch('A task [hold]', { agent: 'imitator', env: { ...CREATOR.env, HOME } });
  await server.letReact();
  const id = session.view.conversation;
  const original = join(HOME, `.claude/projects/${HOME.replace(/[^a-z0-9]/gi, '-')}/${id}.jsonl`);
  const copy = join(server.home.session(session.id), `transcripts/${id}/${id}.jsonl`);
  for (const folder of [dirname(original), server.home.session(session.id)]) mkdirSync(folder, { recursive: true });
  appendFileSync(original, 'one\n');
  const copyBecomes = (text: string) =>
    vi.waitFor(async () => {
      await server.letReact();
      expect(readFileSync(copy, 'utf8')).toBe(text);
    }, 10_000);
  return { session, original, copy, copyBecomes };
}

test('the transcript is copied after each turn, and again when the agent ends', async ({ server }) => {
  const { session, original, copyBecomes } = await claudeWithTranscript(server);
  await session.finish();
  await copyBecomes('one\n');
  appendFileSync(original, 'last words\n');
  await session.stop();
  await copyBecomes('one\nlast words\n');
});

test('a new server makes the copy that the last one had no time for', async ({ server }) => {
  const { session, copy, copyBecomes } = await claudeWithTranscript(server);
  await session.stop();
  server.crash();
  expect(existsSync(copy)).toBe(false);
  await server.start();
  await copyBecomes('one\n');
});

test('a respawn puts back a transcript that the CLI has deleted', async ({ server }) => {
  const { session, original, copyBecomes } = await claudeWithTranscript(server);
  await session.stop();
  await copyBecomes('one\n');
  rmSync(original);
  await session.respawn();
  expect(readFileSync(original, 'utf8')).toBe('one\n');
});
