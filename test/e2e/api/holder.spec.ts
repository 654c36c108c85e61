import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readEvents } from '../../../packages/journal/src/reader.ts';
import { expect, test } from '../../support/fixtures.ts';
import { connectToHolder } from '../../support/holder.ts';
import { waitFor } from '../../support/roam.ts';

const journalOf = (roam, { id }) => join(roam.home, 'sessions', id, 'journal');

test('without a server, a holder records statuses, titles, hooks and the exit, and that there was input but not its text', async ({
  roam,
}) => {
  const report = String.raw`printf 'abc\033]7501;state=working\033\\\033]2;busy\007'`;
  const session = await roam.start('agent', `stty -echo; echo up; ${waitFor('go')}; ${report}; read secret; exit 6`);
  await roam.shows('agent', 'up');
  await roam.down();

  const holder = await connectToHolder(roam, session);
  roam.write('go', '');
  await holder.event('title');
  await holder.request('hook', {}, '{"event":"Stop"}');
  await holder.request('input', { kind: 'key', writer: 'w', seq: 1, run: 1 }, 'hunter2\r');
  await holder.event('exit');

  const folder = journalOf(roam, session);
  const afterText = 1 + 'up\r\nabc'.length;
  expect(readEvents(folder)).toMatchObject([
    { number: 1, type: 'start', pid: session.pid },
    { number: 2, type: 'status', report: 'state=working', offset: afterText },
    { number: 3, type: 'title', title: 'busy' },
    { number: 4, type: 'hook', payload: '{"event":"Stop"}' },
    { number: 5, type: 'input', kind: 'key', writer: 'w' },
    { number: 6, type: 'exit', code: 6 },
  ]);
  for (const name of readdirSync(folder)) expect(readFileSync(join(folder, name), 'latin1')).not.toContain('hunter2');
});

test('a guarded write is refused if a status, a title or a keystroke came after the event that it names', async ({
  roam,
}) => {
  const script = String.raw`echo up; ${waitFor('status')}; printf '\033]7501;state=blocked\007'; ${waitFor('title')}; printf '\033]0;x\007'; cat`;
  const session = await roam.start('agent', script);
  const holder = await connectToHolder(roam, session);
  let seq = 0;
  const write = async (guard, text) =>
    (await holder.request('input', { kind: 'paste', writer: 'inbox', seq: ++seq, run: 1, guard }, text)).result;
  await roam.shows('agent', 'up');

  expect(await write(1, 'a')).toBe('typed');
  await holder.request('hook', {}, 'harmless');
  expect(await write(1, 'b')).toBe('typed');

  roam.write('status', '');
  const status = await holder.event('status');
  expect(await write(1, 'X')).toBe('guarded');
  expect(await write(status.number, 'c')).toBe('typed');

  roam.write('title', '');
  const title = await holder.event('title');
  expect(await write(status.number, 'X')).toBe('guarded');
  await roam.session('agent').keys('d');
  expect(await write(title.number, 'X')).toBe('guarded');
  await roam.shows('agent', /^up\nabcd\n$/);
});

test('bad requests to a holder do not harm its session', { tag: '@nightly' }, async ({ roam }) => {
  const session = await roam.start('patient', ['cat']);
  const holder = await connectToHolder(roam, session);
  for (const [type, fields] of [
    ['resize', { cols: 0, rows: 0 }],
    ['resize', {}],
    ['input', {}],
    ['palette', {}],
    ['later'],
  ]) {
    expect(await holder.request(type, fields)).toHaveProperty('error');
  }
  expect(holder.frames[0]).toMatchObject({ type: 'hello', version: 1, pid: session.pid });
  holder.socket.write('garbage');
  await once(holder.socket, 'close');

  await roam.session('patient').keys('unharmed');
  await roam.shows('patient', 'unharmed');
  expect(await roam.show('patient')).toEqual(session);
});
