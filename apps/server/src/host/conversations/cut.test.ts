import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ADAPTERS } from '@roam/agents/adapters/find-adapter';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { openSqlite } from '../../platform/database/database.ts';
import { cutInDatabase, cutTranscript } from './cut.ts';
import { findTranscriptAt, findTranscripts } from './transcript-files.ts';

const ID = '339d74ae-7784-4c30-8ae3-fd009ba59a4b';
const UNSTARTED = { id: null, isStarted: false };

let home: string;
beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'roam-test-')));
});
afterEach(() => rmSync(home, { recursive: true }));

const at = (second: number) => ({ timestamp: new Date(second * 1000).toISOString() });
const placeIn = (cwd: string) => ({ cwd, env: { HOME: home } });

function write(path: string, text: string, second?: number): string {
  const absolute = join(home, path);
  mkdirSync(dirname(absolute), { recursive: true });
  writeFileSync(absolute, text);
  if (second) utimesSync(absolute, second, second);
  return absolute;
}

const claudeMessage = (second: number, type: string, content: unknown, more = {}) => ({
  ...{ type, uuid: `u${second}`, sessionId: ID, cwd: '/old', message: { content } },
  ...at(second),
  ...more,
});
const codexEvent = (second: number, type: string, message?: string) => ({
  ...at(second),
  type: 'event_msg',
  payload: { type, thread_id: ID, message },
});

/** Each CLI's records, cut down to the fields that matter. A `result` is what a CLI saves of a tool call, however late. */
const FORMATS = {
  claude: {
    path: `.claude/projects/-old/${ID}.jsonl`,
    header: [{ type: 'mode', sessionId: ID }],
    prompt: (second, text) => claudeMessage(second, 'user', text),
    result: (second, content) => claudeMessage(second, 'user', [{ type: 'tool_result', content }]),
    compaction: (second, content) => claudeMessage(second, 'system', content, { subtype: 'compact_boundary' }),
  },
  codex: {
    path: `.codex/sessions/1970/01/01/rollout-1970-${ID}.jsonl`,
    header: [{ ...at(1), type: 'session_meta', payload: { id: ID, session_id: ID, cwd: '/old' } }],
    prompt: (second, text) => codexEvent(second, 'task_started', text),
    result: (second, text) => codexEvent(second, 'item_completed', text),
    compaction: (second, text) => codexEvent(second, 'task_started', text),
  },
  copilot: {
    path: `.copilot/session-state/${ID}/events.jsonl`,
    header: [{ ...at(1), type: 'session.start', data: { sessionId: ID, context: { cwd: '/old' } } }],
    prompt: (second, prompt) => ({
      ...at(second),
      type: 'hook.start',
      data: { hookType: 'userPromptSubmitted', prompt },
    }),
    result: (second, result) => ({ ...at(second), type: 'tool.execution_complete', data: { result } }),
    compaction: (second, text) => ({ ...at(second), type: 'session.compaction_start', data: { text } }),
  },
  gemini: {
    path: `.gemini/tmp/old/chats/session-1970-${ID.slice(0, 8)}.jsonl`,
    header: [
      { sessionId: ID },
      { ...at(1), type: 'user', content: [{ text: '<session_context>' }] },
      { $set: { sessionId: ID } },
    ],
    prompt: (second, text) => ({ ...at(second), type: 'user', content: [{ text }] }),
    result: (second, output) => ({ ...at(second), type: 'user', content: [{ functionResponse: { output } }] }),
    compaction: (second, text) => ({ ...at(second), type: 'user', content: [{ text }] }),
  },
  pi: {
    path: `.pi/agent/sessions/--old--/1970_${ID}.jsonl`,
    header: [{ ...at(1), type: 'session', id: ID, cwd: '/old' }],
    prompt: (second, content) => ({ ...at(second), type: 'message', message: { role: 'user', content } }),
    result: (second, content) => ({ ...at(second), type: 'message', message: { role: 'toolResult', content } }),
    compaction: (second, summary) => ({ ...at(second), type: 'compaction', summary }),
  },
};

function save(cli: string, records: object[], end = ''): string {
  const { path, header } = FORMATS[cli];
  write('.gemini/tmp/old/.project_root', '/old');
  return write(path, [...header, ...records].map((record) => `${JSON.stringify(record)}\n`).join('') + end);
}

/** `words` are the words in capitals in the new transcript. */
async function cut(cli: string, source: string, second: number, cwd = '/old', sourceId = ID) {
  const store = ADAPTERS.get(cli).conversations;
  const request = { sourceId, until: second * 1000, from: placeIn('/old'), to: placeIn(cwd) };
  const conversation = await cutTranscript(store, source, request);
  const [path] = conversation?.id ? await findTranscripts(store, conversation.id, request.to) : [];
  const text = path ? readFileSync(path, 'utf8') : '';
  const origins = text.split('\n').flatMap((line) => (line && store.readOrigin(JSON.parse(line), path)) || []);
  return { conversation, path, text, origin: origins[0], words: text.match(/[A-Z]{3,}/g)?.join(' ') };
}

describe.each(Object.entries(FORMATS))('%s', (cli, { prompt, result, compaction }) => {
  const threeTurns = () =>
    save(cli, [prompt(10, 'ONE'), result(11, 'FIRST'), prompt(20, 'TWO'), result(21, 'SECOND'), prompt(30, 'THREE')]);

  test('the copy has a new id and the earlier turns, and the source stays as it was', async () => {
    const source = threeTurns();
    const before = readFileSync(source, 'utf8');
    const { conversation, words, text, origin } = await cut(cli, source, 25);
    expect(words).toBe('ONE FIRST TWO SECOND');
    expect([conversation.isStarted, origin]).toEqual([true, { id: conversation.id, cwd: '/old' }]);
    expect(text).not.toContain(ID);
    expect(readFileSync(source, 'utf8')).toBe(before);
  });

  test('a copy for another folder belongs to that folder', async () => {
    const { origin, text } = await cut(cli, threeTurns(), 25, '/new');
    expect(origin.cwd).toBe('/new');
    expect(text).not.toContain('/old');
  });

  test('a copy can be cut again, by the times of the original', async () => {
    const { path, conversation } = await cut(cli, threeTurns(), 25);
    expect((await cut(cli, path, 15, '/old', conversation.id)).words).toBe('ONE FIRST');
  });

  test('a record that was saved just after the end of its turn is kept', async () => {
    expect((await cut(cli, threeTurns(), 20.5)).words).toBe('ONE FIRST TWO SECOND');
  });

  test('a prompt that waited for the turn to end is left out, though it is dated earlier', async () => {
    const source = save(cli, [prompt(10, 'ONE'), result(16, 'FIRST'), prompt(12, 'QUEUED')]);
    expect((await cut(cli, source, 15)).words).toBe('ONE FIRST');
  });

  test('a compaction is kept only if it came before the end of the turn', async () => {
    const source = save(cli, [prompt(10, 'ONE'), compaction(18, 'SUMMARY'), prompt(20, 'TWO')]);
    expect([(await cut(cli, source, 15)).words, (await cut(cli, source, 25)).words]).toEqual([
      'ONE',
      'ONE SUMMARY TWO',
    ]);
  });

  test('before the first prompt there is no conversation', async () => {
    expect((await cut(cli, threeTurns(), 5)).conversation).toEqual(UNSTARTED);
  });

  test('a half-written last line is left out', async () => {
    expect((await cut(cli, save(cli, [prompt(10, 'ONE')], '{"text":"HALF'), 15)).words).toBe('ONE');
  });

  test('a transcript in an unknown format is not taken for an empty one', async () => {
    expect((await cut(cli, save(cli, [{ ...at(10), kind: 'question' }]), 15)).conversation).toBeUndefined();
  });
});

test.each([...ADAPTERS])('%s either can be cut, or says why not', (_, adapter) => {
  expect(adapter.conversations.cutting === undefined).toBe(adapter.lacks.cutting !== undefined);
});

describe('Claude Code', () => {
  const { prompt } = FORMATS.claude;

  test('an interruption belongs to its turn, and a waiting prompt does not', async () => {
    const source = save('claude', [
      prompt(10, 'ONE'),
      { type: 'queue-operation', operation: 'enqueue', content: 'QUEUED', ...at(12) },
      prompt(16, [{ type: 'text', text: '[Request interrupted by user] STOPPED' }]),
      { type: 'ai-title', aiTitle: 'LATER' },
      prompt(20, 'TWO'),
    ]);
    expect((await cut('claude', source, 15)).words).toBe('ONE STOPPED');
  });

  test('what went to the model is unchanged, even if it names the old folder or id', async () => {
    const content = [{ type: 'thinking', thinking: `Read /old/${ID}`, signature: 'signed' }];
    const { text } = await cut(
      'claude',
      save('claude', [prompt(10, 'ONE'), claudeMessage(11, 'assistant', content)]),
      15,
      '/new',
    );
    expect(text).toContain(JSON.stringify(content));
  });

  test('companion files come along, unless they changed after the cut', async () => {
    const source = save('claude', [prompt(10, 'ONE'), prompt(20, 'TWO')]);
    write(`.claude/projects/-old/${ID}/subagents/early.jsonl`, '', 12);
    write(`.claude/projects/-old/${ID}/subagents/late.jsonl`, '', 22);
    write(`.claude/tasks/${ID}/1.json`, '', 12);
    const { id } = (await cut('claude', source, 15, '/new')).conversation;
    expect(readdirSync(join(home, `.claude/projects/-new/${id}/subagents`))).toEqual(['early.jsonl']);
    expect(readdirSync(join(home, `.claude/tasks/${id}`))).toEqual(['1.json']);
  });

  test('a transcript of many batches is copied whole', async () => {
    const records = Array.from({ length: 300 }, (_, index) => prompt(10 + index, 'é'.repeat(10_000)));
    const { text, conversation } = await cut('claude', save('claude', records), 259.5);
    const expected = readFileSync(save('claude', records.slice(0, 250)), 'utf8');
    expect(text === expected.replaceAll(ID, conversation.id)).toBe(true);
  });

  test('a cut that fails leaves nothing behind', async () => {
    const source = save('claude', [prompt(10, 'ONE')]);
    write(`.claude/projects/-old/${ID}/subagents/early.jsonl`, '');
    write(`.claude/file-history/${ID}/file@v1`, '');
    const to = { cwd: '/new', env: { HOME: home, CLAUDE_CONFIG_DIR: dirname(write('other/file-history', '')) } };
    const request = { sourceId: ID, until: 15_000, from: placeIn('/old'), to };
    await expect(cutTranscript(ADAPTERS.get('claude').conversations, source, request)).rejects.toThrow('EEXIST');
    expect(readdirSync(join(home, 'other/projects/-new'))).toEqual([]);
  });
});

test("Gemini CLI's own rewind of a turn does not reach a copy that ends with that turn", async () => {
  const { prompt } = FORMATS.gemini;
  const rewound = [prompt(10, 'ONE'), { $rewindTo: 'REWIND' }];
  expect((await cut('gemini', save('gemini', rewound), 15)).words).toBe('ONE');
  const source = save('gemini', [...rewound, prompt(20, 'TWO')]);
  expect([(await cut('gemini', source, 15)).words, (await cut('gemini', source, 25)).words]).toEqual([
    'ONE',
    'ONE REWIND TWO',
  ]);
});

test("a cut of Codex's own fork keeps the turns from before that fork", async () => {
  const header = { ...at(1), type: 'session_meta', payload: { id: ID, history_base: { thread_id: 'PARENT' } } };
  const source = write(
    FORMATS.codex.path,
    [header, FORMATS.codex.prompt(10, 'ONE')].map((one) => JSON.stringify(one)).join('\n'),
  );
  expect((await cut('codex', source, 5)).words).toBe('PARENT');
});

test("after Codex's own rewind, a turn is cut from the transcript that it was saved in", async () => {
  const { path, prompt } = FORMATS.codex;
  const first = save('codex', [prompt(10, 'ONE'), prompt(20, 'TWO')]);
  const header = { ...at(28), type: 'session_meta', payload: { id: ID, cwd: '/old', history_base: { thread_id: ID } } };
  const text = [header, prompt(30, 'THREE')].map((one) => JSON.stringify(one)).join('\n');
  const second = write(path.replace('.jsonl', `_${ID.replace('3', '4')}.jsonl`), text);
  const findAt = (time: number) => findTranscriptAt(ADAPTERS.get('codex').conversations, ID, placeIn('/old'), time);
  expect([await findAt(0), await findAt(25_000), await findAt(35_000)]).toEqual([first, first, second]);
  const { words, origin, conversation } = await cut('codex', second, 35);
  expect([words, origin.id]).toEqual(['THREE', conversation.id]);
});

test("a copy of Copilot's conversation has the plan, and nothing that names the source", async () => {
  const source = save('copilot', [FORMATS.copilot.prompt(10, 'ONE')]);
  for (const name of ['plan.md', 'workspace.yaml', 'inuse.42.lock']) write(`.copilot/session-state/${ID}/${name}`, '');
  expect(readdirSync(dirname((await cut('copilot', source, 15)).path)).sort()).toEqual(['events.jsonl', 'plan.md']);
});

describe('OpenCode', () => {
  /** Returns the conversation, and the arguments that OpenCode was run with. */
  async function cutAt(second: number, { sourceId = 'main', output = '{"data":{"id":"copy"}}' } = {}) {
    const database = openSqlite(write('opencode.db', ''));
    database.exec('CREATE TABLE session_message (id, session_id, type, seq, data)');
    const types = { 10: 'user', 11: 'assistant', 12: 'idle', 18: 'compaction', 20: 'user', 21: 'assistant' };
    for (const [time, type] of Object.entries(types).map(([time, type]) => [Number(time), type])) {
      const data = JSON.stringify({ time: { created: time * 1000 } });
      database.prepare('INSERT INTO session_message VALUES (?, ?, ?, ?, ?)').run(`m${time}`, 'main', type, time, data);
    }
    database.close();
    const script = write('opencode.sh', `echo "$@" > "$HOME/args"; echo '${output}'`);
    const from = { cwd: home, env: { HOME: home, OPENCODE_DB: join(home, 'opencode.db') } };
    const request = { sourceId, until: second * 1000, from, to: from };
    const conversation = await cutInDatabase(ADAPTERS.get('opencode').conversations, ['/bin/sh', script], request);
    return [conversation, existsSync(join(home, 'args')) && readFileSync(join(home, 'args'), 'utf8').trim()];
  }

  test.each([
    [11.5, '{"before":"m18"}'],
    [19, '{"before":"m20"}'],
    [25, '{}'],
  ])('a cut at second %d has OpenCode fork the conversation with %s', async (second, body) => {
    const args = `api POST /api/session/main/fork --data ${body} --standalone`;
    expect(await cutAt(second)).toEqual([{ id: 'copy', isStarted: true }, args]);
  });

  test('before the first prompt there is no conversation', async () => {
    expect(await cutAt(5)).toEqual([UNSTARTED, false]);
  });

  test('a conversation that is gone cannot be cut', async () => {
    expect(await cutAt(15, { sourceId: 'gone' })).toEqual([undefined, false]);
  });

  test('an answer without an id is an error', async () => {
    await expect(cutAt(15, { output: '{}' })).rejects.toThrow('did not name the copy');
  });
});
