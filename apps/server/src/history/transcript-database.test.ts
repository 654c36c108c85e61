import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openSqlite } from '../platform/database/database.ts';
import { readTranscriptDatabase } from './transcript-database.ts';

const folder = mkdtempSync(join(tmpdir(), 'roam-test-'));
const env = { OPENCODE_DB: join(folder, 'opencode.db') };
const database = openSqlite(env.OPENCODE_DB).exec('CREATE TABLE session_message (id, session_id, seq, type, data)');
afterAll(() => {
  database.close();
  rmSync(folder, { recursive: true });
});

/** Saves records as OpenCode does, and reads the last `limit` entries back. */
function saveAndRead(id: string, limit: number, records: [type: string, data: object][]) {
  const insert = database.prepare('INSERT INTO session_message VALUES (?, ?, ?, ?, ?)');
  for (const [seq, [type, data]] of records.entries())
    insert.run(`${id}${seq}`, id, seq, type, JSON.stringify({ time: { created: seq }, ...data }));
  return readTranscriptDatabase({ format: 'opencode', env, cwd: folder, id, limit });
}

test('prompts, replies, tool calls and the ends of turns become entries', () => {
  const call = (state: object) => ({ type: 'tool', name: 'shell', state: { input: { command: 'ls' }, ...state } });
  const content = [
    { type: 'reasoning', text: 'Hmm' },
    { type: 'text', text: 'Looking' },
    call({ status: 'completed', content: [{ type: 'text', text: 'a.txt' }] }),
    call({ status: 'error', error: { message: 'Denied' } }),
    call({ status: 'running' }),
  ];
  const entries = saveAndRead('mixed', 20, [
    ['user', { text: 'List them' }],
    ['assistant', { content }],
    ['idle', { outcome: 'succeeded' }],
    ['idle', { outcome: 'interrupted' }],
    ['idle', { outcome: 'failed', error: { message: 'Overloaded' } }],
  ]);
  expect(entries).toMatchObject([
    { type: 'prompt', text: 'List them', time: new Date(0).toISOString() },
    { type: 'reply', text: 'Looking' },
    { type: 'tool', target: 'ls', output: 'a.txt', failed: false },
    { type: 'tool', output: 'Denied', failed: true },
    { type: 'tool', output: null },
    { type: 'notice', text: 'Interrupted' },
    { type: 'notice', text: 'Overloaded' },
  ]);
});

test('one entry more than the limit is found, even among many records that make no entry', () => {
  const silent = Array.from({ length: 5 }, (): [string, object] => ['idle', { outcome: 'succeeded' }]);
  const records = ['a', 'b', 'c', 'd'].flatMap((text): [string, object][] => [['user', { text }], ...silent]);
  expect(saveAndRead('sparse', 2, records)).toMatchObject([{ text: 'b' }, { text: 'c' }, { text: 'd' }]);
});
