import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { ADAPTERS } from '@roam/agents/adapters/find-adapter';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { ConversationFinder } from './conversation-files.ts';

const [ID, CHILD, GRANDCHILD, OTHER] = ['a', 'b', 'c', 'd'].map(
  (first) => `${first}39d74ae-7784-4c30-8ae3-fd009ba59a4b`,
);

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'roam-test-'));
});
afterEach(() => rmSync(home, { recursive: true }));

function write(path: string, text = ''): string {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
  return path;
}

async function find(cli: string, id = ID, earlierConversations = []) {
  const agent = {
    store: ADAPTERS.get(cli).conversations,
    env: { HOME: home },
    cwd: home,
    record: { conversation: { id }, earlierConversations },
  };
  return (await new ConversationFinder().findAllFiles(agent)).map((path) => relative(home, path)).sort();
}

const gemini = (id: string) => [
  `.gemini/tmp/shop/chats/session-2026-${id.slice(0, 8)}.jsonl`,
  `.gemini/tmp/shop/chats/${id}/subagent.jsonl`,
  `.gemini/tmp/shop/${id}/plans/plan.md`,
  `.gemini/tmp/shop/tool-outputs/session-${id}/long.txt`,
];
const claude = (id: string) => [
  `.claude/projects/shop/${id}.jsonl`,
  `.claude/projects/shop/${id}/subagents/agent.jsonl`,
  `.claude/tasks/${id}/.highwatermark`,
  `.claude/file-history/${id}/file@v1`,
];
const copilot = (id: string) =>
  ['events.jsonl', 'plan.md', 'session.db'].map((name) => `.copilot/session-state/${id}/${name}`);

test.each(Object.entries({ claude, copilot, gemini }))(
  '%s: all files of one conversation are found',
  async (cli, filesOf) => {
    for (const path of [...filesOf(ID), ...filesOf(OTHER), `.copilot/session-state/${ID}/inuse.42.lock`]) write(path);
    expect(await find(cli)).toEqual(filesOf(ID).sort());
  },
);

test('the conversations that a rewind can return to are found too', async () => {
  for (const path of [ID, CHILD, OTHER].flatMap(copilot)) write(path);
  expect(await find('copilot', ID, [{ id: CHILD }])).toEqual([ID, CHILD].flatMap(copilot).sort());
});

test("Codex's subagents are found at any depth", async () => {
  const save = (id: string, parent?: string) =>
    write(`.codex/sessions/2026/rollout-${id}.jsonl`, JSON.stringify({ payload: { parent_thread_id: parent } }));
  const family = [save(ID), save(CHILD, ID), save(GRANDCHILD, CHILD)];
  save(OTHER);
  expect(await find('codex')).toEqual(family);
});

test("a fork is found with the transcripts that it continues, after Codex's own rewind too", async () => {
  const save = (name: string, thread_id?: string) =>
    write(`.codex/sessions/2026/rollout-${name}.jsonl`, JSON.stringify({ payload: { history_base: { thread_id } } }));
  const [original, rewound, fork] = [save(ID), save(`${ID}_${CHILD}`, ID), save(OTHER, CHILD)];
  expect([await find('codex'), await find('codex', OTHER)]).toEqual([
    [original, rewound],
    [original, rewound, fork],
  ]);
});

test('an id that is a path leads to no other folder', async () => {
  const transcript = write(gemini(ID)[0]);
  write('.gemini/oauth_creds.json');
  expect(await find('gemini', `${ID}/../../..`)).toEqual([transcript]);
});
