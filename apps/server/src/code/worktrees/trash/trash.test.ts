import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { KIB, MIB } from '@roam/protocol/limits';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Clock, SYSTEM_TIME } from '../../../platform/clock.ts';
import { EntryFolder } from './entry-folder.ts';
import { chooseEvictions } from './eviction.ts';
import { Trash } from './trash.ts';

const DAY_MS = 86_400_000;
let home: string;

beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'roam-trash-')));
});
afterEach(() => {
  vi.useRealTimers();
  rmSync(home, { recursive: true });
});

const openTrash = (root = home) =>
  new Trash({
    folder: join(root, 'trash'),
    clock: new Clock({ ...SYSTEM_TIME, Date }),
    limitBytes: () => 100 * MIB,
    log: { info() {}, warn() {}, error: ({ err }: { err?: unknown }) => expect.unreachable(`${err}`) },
  });

/** Makes a folder with files of these sizes. */
function createWorktree(name: string, sizes: Record<string, number>): string {
  for (const [path, size] of Object.entries(sizes)) {
    mkdirSync(dirname(join(home, name, path)), { recursive: true });
    writeFileSync(join(home, name, path), Buffer.alloc(size));
  }
  return join(home, name);
}

const filesOf = (name: string) => readdirSync(join(home, 'trash', name, 'files'), { recursive: true }).sort();

test('an entry lasts 30 days', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const trash = openTrash();
  await trash.add(createWorktree('task', { '.env': 1 }), ['.env'], { name: 'task', repo: 'app' });
  vi.advanceTimersByTime(30 * DAY_MS - 1);
  await trash.tidy();
  expect(filesOf('task')).toEqual(['.env']);
  vi.advanceTimersByTime(1);
  await trash.tidy();
  expect(readdirSync(join(home, 'trash'))).toEqual([]);
});

test('when the disk is low, the largest files are deleted and the smallest are kept', async () => {
  const trash = openTrash();
  const notices: string[] = [];
  trash.on('dropped', (text) => notices.push(text));
  const sizes = { '.env': 10, large: 4 * MIB, medium: 2 * MIB };
  await trash.add(createWorktree('task', sizes), Object.keys(sizes), { name: 'task', repo: 'app' });
  await trash.makeRoom(() => MIB);
  expect(filesOf('task')).toEqual(['.env', 'medium']);
  await trash.makeRoom(() => 1000 * MIB);
  await trash.makeRoom(() => 1000 * MIB);
  expect(filesOf('task')).toEqual(['.env']);
  expect(notices).toEqual([expect.stringMatching(/Disk space was low.*large$/), expect.stringMatching(/medium$/)]);
  expect(trash.list()).toMatchObject([{ bytes: 10, dropped: { paths: ['large', 'medium'], reason: 'low-disk' } }]);
});

test('a folder of many small files is evicted before a single file that is larger than each of them', () => {
  const item = (path: string, bytes: number) => ({ entry: 'task', path, bytes, files: 1 });
  const items = [item('.env', 8 * KIB), ...Array.from({ length: 1000 }, (_, index) => item(`out/${index}`, KIB))];
  const chosen = chooseEvictions(items, 100 * KIB).map(({ path }) => path);
  expect(chosen).toHaveLength(908);
  expect(chosen).not.toContain('.env');
});

test('the next server completes an entry that a crash interrupted, and drops one that got no files', async () => {
  const origin = { repo: 'app', path: 'task', removedAt: new Date().toISOString() };
  await EntryFolder.create(
    join(home, 'trash/moved'),
    createWorktree('a', { 'x/.env': 1, 'x/tracked': 1 }),
    ['x/.env'],
    origin,
  );
  mkdirSync(join(home, 'trash/not-moved/partial'), { recursive: true });
  const trash = openTrash();
  await trash.tidy();
  expect(trash.list()).toMatchObject([{ name: 'moved', files: 1 }]);
  expect(filesOf('moved')).toEqual(['x', 'x/.env']);
});

test('an entry survives a move of the home, and damage to its record', async () => {
  await openTrash(join(home, 'old')).add(createWorktree('old/task', { '.env': 1 }), ['.env'], {
    name: 'task',
    repo: 'app',
  });
  renameSync(join(home, 'old/trash'), join(home, 'trash'));
  const trash = openTrash();
  expect(trash.get('task').path).toBe(join(home, 'task'));

  writeFileSync(join(home, 'trash/task/entry.json'), '{"repo":');
  await trash.tidy();
  expect(await trash.restore('task', home)).toBe(1);
  expect(existsSync(join(home, '.env'))).toBe(true);
});
