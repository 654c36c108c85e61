import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ADAPTERS } from '@roam/agents/adapters/find-adapter';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { KeptTranscript } from './kept-transcript.ts';

const ID = '339d74ae-7784-4c30-8ae3-fd009ba59a4b';
const TRANSCRIPT = `.claude/projects/-shop/${ID}.jsonl`;
const COPY = `session/transcripts/${ID}/${ID}.jsonl`;

let home: string;
beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'roam-test-')));
  mkdirSync(join(home, 'session'));
});
afterEach(() => rmSync(home, { recursive: true }));

const read = (path: string) => readFileSync(join(home, path), 'utf8');
const remove = (path: string) => rmSync(join(home, path), { recursive: true });
const line = (text: string, time = 1000) => `${JSON.stringify({ uuid: text, timestamp: new Date(time) })}\n`;

function write(path: string, text: string): void {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
}

function kept({ cli = 'claude', cwd = '/shop', reportedPath = undefined } = {}) {
  const store = ADAPTERS.get(cli).conversations;
  return new KeptTranscript(join(home, 'session'), {
    store,
    place: { cwd, env: { HOME: home } },
    id: ID,
    reportedPath,
  });
}
const update = (options?) => kept(options).update({ withCompanions: true });

test('a deleted conversation comes back with its companion files', async () => {
  const files = [TRANSCRIPT, `.claude/projects/-shop/${ID}/subagents/a.jsonl`, `.claude/tasks/${ID}/1.json`];
  for (const path of files) write(path, path);
  await update();
  remove('.claude');
  expect(await kept().putBack()).toBe(join(home, TRANSCRIPT));
  expect(files.map(read)).toEqual(files);
});

test("Gemini CLI's conversation comes back in the folder that the agent now works in", async () => {
  write(`.gemini/tmp/shop/chats/session-2026-${ID.slice(0, 8)}.jsonl`, line('one'));
  await update({ cli: 'gemini' });
  remove('.gemini');
  const path = await kept({ cli: 'gemini', cwd: '/moved' }).putBack();
  expect([path, join(path, '../../.project_root')].map((one) => readFileSync(one, 'utf8'))).toEqual([
    line('one'),
    '/moved',
  ]);
});

test('a new turn is appended, even after half a line', async () => {
  write(TRANSCRIPT, line('one') + line('two').slice(0, 9));
  await update();
  const { ino } = statSync(join(home, COPY));
  appendFileSync(join(home, TRANSCRIPT), line('two').slice(9));
  await update();
  expect([read(COPY), statSync(join(home, COPY)).ino]).toEqual([line('one') + line('two'), ino]);
});

test.each([
  ['that the CLI has rewritten replaces the copy', line('one') + line('other'), line('one') + line('other')],
  ['that has lost its end does not shorten the copy', line('one'), line('one') + line('two')],
])('a transcript %s', async (_, changed, expected) => {
  write(TRANSCRIPT, line('one') + line('two'));
  await update();
  write(TRANSCRIPT, changed);
  await update();
  expect([read(TRANSCRIPT), read(COPY)]).toEqual([changed, expected]);
});

test.each([
  ['begun again by its running agent', line('two', Date.now() + 3_600_000)],
  ['emptied', ''],
])('a transcript that was %s gets its start back', async (_, rest) => {
  write(TRANSCRIPT, line('one'));
  await update();
  write(TRANSCRIPT, rest);
  await update();
  expect([read(TRANSCRIPT), read(COPY)]).toEqual([line('one') + rest, line('one') + rest]);
});

test('a transcript that has gone on outside roam is left as it is', async () => {
  write(TRANSCRIPT, line('one'));
  await update();
  write(TRANSCRIPT, line('one') + line('two'));
  await kept().putBack();
  expect(read(TRANSCRIPT)).toBe(line('one') + line('two'));
});

test('a transcript that is about to be resumed counts as new', async () => {
  write(TRANSCRIPT, line('one'));
  await kept().prepareResume(new Date(5000));
  expect(statSync(join(home, TRANSCRIPT)).mtimeMs).toBe(5000);
});

test("a file that a hook names outside the CLI's folder is not copied", async () => {
  write(`private/${ID}.jsonl`, 'Secret');
  await update({ reportedPath: `${home}/.claude/projects/../../private/${ID}.jsonl` });
  expect(existsSync(join(home, COPY))).toBe(false);
});

test('an update does not bring back the folder of a removed session', async () => {
  write(TRANSCRIPT, line('one'));
  remove('session');
  await expect(update()).rejects.toThrow('ENOENT');
  expect(existsSync(join(home, 'session'))).toBe(false);
});
