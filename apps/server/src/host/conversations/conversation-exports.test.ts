import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { resolveProfile } from '@roam/agents/profiles';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { openSqlite } from '../../platform/database/database.ts';
import { exportConversations, importConversations } from './conversation-exports.ts';

/** Stands in for OpenCode's `session export ID` and `session import --directory FOLDER FILE`. */
const FAKE_CLI = `#!/bin/sh
if [ "$2" = export ]; then id=$3; else id=$(cat "$5"); fi
[ "$id" = "$BROKEN" ] && echo 'It is damaged' >&2 && exit 1
if [ "$2" = export ]; then printf %s "$id"; else echo "$id" >> "$HOME/imported"; fi`;

let home: string;
let failures: string[];
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'roam-test-'));
  failures = [];
  writeFileSync(join(home, 'opencode'), FAKE_CLI, { mode: 0o755 });
  writeFileSync(join(home, 'imported'), '');
});
afterEach(() => rmSync(home, { recursive: true }));

const onFailure = (which, error) => failures.push(`${which}: ${error.message}`);

function agent(BROKEN = '') {
  const profile = resolveProfile('opencode', { command: [join(home, 'opencode')] });
  const env = { HOME: home, PATH: process.env.PATH, OPENCODE_DB: join(home, 'opencode.db'), BROKEN };
  const record = { conversation: { id: 'main' } };
  return { name: 'task', cwd: home, env, profile, record, store: findAdapter(profile).conversations };
}

function saveParents(parents: Record<string, string | null>): void {
  const database = openSqlite(join(home, 'opencode.db'));
  database.exec('CREATE TABLE session_v2 (id, parent_id)');
  for (const row of Object.entries(parents)) database.prepare('INSERT INTO session_v2 VALUES (?, ?)').run(row);
  database.close();
}

async function exportedNames(broken?: string) {
  const names = [];
  for await (const { name } of exportConversations(agent(broken), onFailure)) names.push(name);
  return names;
}

async function importedIds(ids: string[], broken?: string) {
  const folder = join(home, 'exports');
  mkdirSync(folder);
  for (const [index, id] of ids.entries()) writeFileSync(join(folder, `${index}-${id}`), id);
  await importConversations(agent(broken), folder, onFailure);
  return readFileSync(join(home, 'imported'), 'utf8').split('\n').filter(Boolean);
}

test('subagents are exported after their parents, and other conversations are not', async () => {
  saveParents({ grandchild: 'child', child: 'main', main: null, other: null, stranger: 'other' });
  expect([await exportedNames(), failures]).toEqual([['0-main', '1-child', '2-grandchild'], []]);
});

test.each([
  ['a', ['0-main', '2-b'], 'of a subagent of "task"'],
  ['main', [], 'of "task"'],
])('if the export of %s fails, the failure is reported once', async (broken, names, which) => {
  saveParents({ main: null, a: 'main', b: 'main' });
  expect([await exportedNames(broken), failures]).toEqual([names, [`${which}: Could not export it: It is damaged`]]);
});

test('earlier conversations are exported, and imported again', async () => {
  saveParents({ main: null, old: null, helper: 'old' });
  const rewound = { ...agent(), record: { conversation: { id: 'main' }, earlierConversations: [{ id: 'old' }] } };
  for await (const { name, text } of exportConversations(rewound, onFailure)) {
    mkdirSync(dirname(join(home, 'exports', name)), { recursive: true });
    writeFileSync(join(home, 'exports', name), text);
  }
  rmSync(join(home, 'opencode.db'));
  await importConversations(rewound, join(home, 'exports'), onFailure);
  expect([readFileSync(join(home, 'imported'), 'utf8'), failures]).toEqual(['old\nhelper\nmain\n', []]);
});

test('a database that cannot be read is reported', async () => {
  writeFileSync(join(home, 'opencode.db'), 'This is not a database. '.repeat(100));
  expect([await exportedNames(), failures]).toEqual([[], [expect.stringContaining('opencode.db')]]);
});

test('what the database lacks is imported, in the order of the export', async () => {
  saveParents({ main: null, 'sub-2': 'main' });
  const subagents = Array.from({ length: 11 }, (_, index) => `sub-${index}`);
  expect(await importedIds(['main', ...subagents])).toEqual(subagents.filter((id) => id !== 'sub-2'));
});

test.each([
  ['a', ['main', 'b'], 'of a subagent of "task"'],
  ['main', [], 'of "task"'],
])('if the import of %s fails, the failure is reported once', async (broken, ids, which) => {
  expect(await importedIds(['main', 'a', 'b'], broken)).toEqual(ids);
  expect(failures).toEqual([`${which}: Could not import it: It is damaged`]);
});
