import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { resolveProfile } from '@roam/agents/profiles';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { bringConversationToFolder } from './bring-to-folder.ts';

const ID = '339d74ae-7784-4c30-8ae3-fd009ba59a4b';

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'roam-test-'));
});
afterEach(() => rmSync(home, { recursive: true }));

const pathFor = (project: string) => join(home, `.pi/agent/sessions/--${project}--/2026_${ID}.jsonl`);
const content = (project: string, turns: string) => `{"type":"session","id":"${ID}","cwd":"/${project}"}\n${turns}`;
const read = (project: string) => readFileSync(pathFor(project), 'utf8');

function save(project: string, turns: string): void {
  mkdirSync(dirname(pathFor(project)), { recursive: true });
  writeFileSync(pathFor(project), content(project, turns));
}

const bringTo = (project: string, env = {}) =>
  bringConversationToFolder(resolveProfile('pi', undefined), ID, { env: { HOME: home, ...env }, cwd: `/${project}` });

test('the copy names the new folder, and the original stays as it is', async () => {
  save('old', 'one\n');
  await bringTo('new');
  expect([read('old'), read('new')]).toEqual([content('old', 'one\n'), content('new', 'one\n')]);
});

test('a copy that has fallen behind gets the later turns', async () => {
  save('old', 'one\n');
  save('new', 'one\ntwo\n');
  await bringTo('old');
  expect(read('old')).toBe(content('old', 'one\ntwo\n'));
});

test('a copy with turns of its own keeps them', async () => {
  save('old', 'one\ntwo\nthree\n');
  save('new', 'one\nother\n');
  await bringTo('new');
  expect(read('new')).toBe(content('new', 'one\nother\n'));
});

test('in a folder that all projects share, only the header changes', async () => {
  save('old', 'one\n');
  await bringTo('new', { PI_CODING_AGENT_SESSION_DIR: dirname(pathFor('old')) });
  expect(read('old')).toBe(content('new', 'one\n'));
});

test("Gemini CLI's plan goes along with the conversation, and a later version of it comes back", async () => {
  const store = join(home, '.gemini/tmp');
  const planIn = (folder: string) => join(store, folder, ID, 'plans/plan.md');
  for (const path of [join(store, `old/chats/session-2026-${ID.slice(0, 8)}.jsonl`), planIn('old')]) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, 'First\n');
    utimesSync(path, 1000, 1000);
  }
  writeFileSync(join(store, 'old/.project_root'), '/old');
  const bring = (cwd: string) =>
    bringConversationToFolder(resolveProfile('gemini', undefined), ID, { env: { HOME: home }, cwd });
  await bring('/new');
  const copy = readdirSync(store).find((name) => name !== 'old');
  expect(readFileSync(planIn(copy), 'utf8')).toBe('First\n');

  writeFileSync(planIn(copy), 'Revised\n');
  writeFileSync(join(store, copy, `chats/session-2026-${ID.slice(0, 8)}.jsonl`), 'First\nSecond\n');
  await bring('/old');
  expect(readFileSync(planIn('old'), 'utf8')).toBe('Revised\n');
});
