// `roam send --file` and `roam run --file`.

import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MAX_UPLOAD_BYTES, MAX_UPLOADS } from '../../../packages/protocol/src/limits.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

const pathsIn = (prompt: string) => prompt.match(/^\/\S+/gm) ?? [];

test('`run --file` and `send --file` hand files from this machine to an agent on another', async ({
  roam,
  other,
  scripted,
}) => {
  await other.ok(['login', (await roam.api.post('/pairings')).url]);
  const picture = randomBytes(300_000);
  other.write('my shot.png', picture);
  other.write('docs/empty.txt', '');

  const agent = roam.session(
    (await other.json(['run', '--file', 'my shot.png', '--file=~/docs/empty.txt', 'Look at these'])).id,
  );
  const paths = pathsIn(await scripted.hears(agent, 'Look at these'));
  expect(paths.map((path) => basename(path))).toEqual(['my-shot.png', 'empty.txt']);
  expect(paths.every((path) => path.startsWith(roam.home))).toBe(true);
  expect(paths.map((path) => readFileSync(path))).toEqual([picture, Buffer.alloc(0)]);

  other.write('notes.md', 'Use tabs.');
  expect(await other.ok(['send', agent.id, '--wait', '--file', 'notes.md'])).toBe('Done.\n');
  const [notes] = pathsIn(await scripted.hears(agent, 'Attached: notes.md'));
  expect(readFileSync(notes, 'utf8')).toBe('Use tabs.');
});

test('`--file` reads a pipe', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  await roam.start('sender', ['bash', '-c', `${roam.shellCommand} send ${agent.id} --file <(echo piped) Review it`]);
  expect(readFileSync(pathsIn(await scripted.hears(agent, 'Review it'))[0], 'utf8')).toBe('piped\n');
});

test('a file that cannot be sent stops the command before it does anything', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  roam.write('folder/good.txt', 'good');
  truncateSync(roam.write('huge.bin', ''), MAX_UPLOAD_BYTES + 1);
  const good = ['--file', 'folder/good.txt'];
  const reasons = [
    [['--file', 'missing.png'], 'There is no file "missing.png"'],
    [['--file', 'folder'], '"folder" is a folder'],
    [['--file', 'huge.bin'], 'larger than 25 MiB'],
    [Array(MAX_UPLOADS).fill(good).flat(), 'At most 20 files'],
  ];
  for (const [flags, reason] of reasons) {
    expect(await roam.refused(['run', ...good, ...flags, 'Look at it'])).toContain(reason);
    expect(await roam.refused(['send', agent.id, ...good, ...flags, 'Look at it'])).toContain(reason);
  }
  expect(await roam.refused(['send', 'nobody', ...good, 'Look at it'])).toContain('No session');
  expect(await roam.refused(['send', agent.id, ...good, 'Look'], scripted.as(agent))).toContain('An agent may not');

  expect(await roam.sessions()).toHaveLength(1);
  expect(await agent.messages()).toEqual([]);
  const uploads = join(roam.home, 'uploads');
  expect(existsSync(uploads) ? readdirSync(uploads) : []).toEqual([]);
});
