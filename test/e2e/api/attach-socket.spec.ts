import { expect, test } from '../../support/fixtures.ts';
import { expectCounting, waitFor } from '../../support/roam.ts';

const key = (seq, fields) => ({ type: 'input', kind: 'key', seq, ...fields });
const sizeOf = async (roam, id) => {
  const { cols, rows } = await roam.show(id);
  return `${cols}x${rows}`;
};

test('any number of clients get the same bytes', async ({ roam }) => {
  await roam.start('shared', `${waitFor('go')}; seq 20000`);
  const device = await roam.device();
  const clients = await Promise.all(Array.from({ length: 12 }, () => device.attach('shared')));
  await Promise.all(clients.map((client) => client.frame('snapshot')));
  expect((await roam.show('shared')).clients).toBe(12);
  roam.write('go', '');
  await Promise.all(clients.map((client) => client.frame('exit')));
  const outputs = clients.map((client) =>
    client
      .all('output')
      .map(({ payload }) => payload)
      .join(''),
  );
  expect(new Set(outputs).size).toBe(1);
  expect(expectCounting(outputs[0].replaceAll('\r', ''), '')).toBe(20000);
});

test('a client that resumes from its offset after a server restart gets what it missed, without bells', async ({
  roam,
}) => {
  const missed = String.raw`printf 'missed\a\033]52;c;aGk=\a!'`;
  await roam.start('job', `echo seen; ${waitFor('go')}; ${missed}; ${waitFor('flood')}; seq 400000; echo END; cat`);
  await roam.shows('job', 'seen');
  const device = await roam.device();
  const { run, offset } = await (await device.attach('job')).frame('snapshot');
  await roam.killServer();
  roam.write('go', '');
  await roam.shows('job', 'missed!');

  const back = await device.attach('job', { resume: { run, offset } });
  expect((await back.frame('output')).payload).toBe('missed!');
  expect(back.all('snapshot')).toEqual([]);

  roam.write('flood', '');
  await roam.shows('job', 'END');
  const late = await device.attach('job', { resume: { run, offset } });
  expect(await late.frame('snapshot')).toMatchObject({ reason: 'skipped', payload: expect.stringContaining('END') });
});

test('input that is sent again is acknowledged and typed once, across a server restart', async ({ roam }) => {
  await roam.start('cat', ['cat']);
  const device = await roam.device();
  const first = await device.attach('cat', { writer: 'mine' });
  first.send(key(1), 'a');
  await first.frame('input-ack', { seq: 1 });
  await roam.restart();

  const second = await device.attach('cat', { writer: 'mine' });
  second.send(key(1), 'a');
  second.send(key(2), 'b');
  await second.frame('input-ack', { seq: 2 });
  expect(second.all('input-ack').map(({ refused }) => refused)).toEqual([undefined, undefined]);
  await roam.shows('cat', /^ab\n$/);
});

test('input is refused when read-only, stale, or meant for an earlier run', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('cat', ['cat']);
  await roam.session('cat').stop();
  await roam.session('cat').respawn();
  const device = await roam.device();
  const cases = [
    [{ readOnly: true }, {}, 'read-only'],
    [{}, { run: 1 }, 'old-run'],
    [{}, { typedAt: -11_000 }, 'too-old'],
  ];
  for (const [hello, fields, refused] of cases) {
    const client = await device.attach('cat', hello);
    client.send(key(1, fields), 'X');
    expect(await client.frame('input-ack')).toMatchObject({ refused });
  }
  await roam.session('cat').keys('only this');
  await roam.shows('cat', /^only this\n$/);
});

test('a client that stops drawing does not slow the program, and catches up with a snapshot', {
  tag: '@nightly',
}, async ({ roam }) => {
  await roam.start('flood', `${waitFor('go')}; seq 2000000; echo END; cat`);
  const frozen = await (await roam.device()).attach('flood');
  await frozen.frame('snapshot');
  frozen.acks = false;
  roam.write('go', '');
  await roam.shows('flood', 'END');
  expect(frozen.text().length).toBeLessThan(2 ** 20);

  frozen.send({ type: 'ack', bytes: frozen.text().length });
  expect((await frozen.frame('snapshot', { reason: 'skipped' })).payload).toContain('END');
});

test('the size follows the client that last typed or asked for it, and watching never resizes', async ({ roam }) => {
  await roam.start('cat', ['cat']);
  const device = await roam.device();
  const join = async (hello) => {
    const client = await device.attach('cat', hello);
    await client.frame('snapshot');
    return client;
  };
  const send = async (client, frame) => {
    client.send(frame, 'x');
    await client.frame('input-ack', { seq: frame.seq });
  };

  const phone = await join({ kind: 'phone', size: { cols: 40, rows: 20 } });
  await send(phone, key(1));
  expect(await sizeOf(roam, 'cat')).toBe('120x40');
  phone.close();
  await roam.becomes('cat', { clients: 0 });

  const first = await join({ size: { cols: 90, rows: 30 } });
  expect(await sizeOf(roam, 'cat')).toBe('90x30');
  const second = await join({ kind: 'browser', size: { cols: 100, rows: 25 } });
  await send(second, key(1, { kind: 'mouse' }));
  await send(second, key(2, { kind: 'focus' }));
  const watcher = await join({ readOnly: true, size: { cols: 50, rows: 10 } });
  watcher.send({ type: 'size', cols: 51, rows: 11, take: true });
  await send(watcher, key(1));
  expect(await sizeOf(roam, 'cat')).toBe('90x30');

  await send(second, key(3));
  await first.frame('snapshot', { reason: 'resize', cols: 100, rows: 25 });
  first.send({ type: 'size', cols: 70, rows: 20, take: true });
  await second.frame('snapshot', { reason: 'resize', cols: 70, rows: 20 });
});

test('the events socket sends the list of sessions, and then each change', async ({ roam }) => {
  const old = await roam.start('old', ['cat']);
  const events = await (await roam.device()).socket('/events');
  expect(await events.frame('sessions')).toMatchObject({ version: 1, sessions: [old] });
  await roam.start('new', 'exit 2');
  await roam.session('old').update({ name: 'renamed' });
  await roam.session('renamed').remove({ force: true });
  await events.frame('session-removed', { id: old.id });
  const changes = () => events.all('session').map(({ session }) => `${session.name} ${session.state}`);
  await expect.poll(changes).toEqual(expect.arrayContaining(['new failed', 'renamed running', 'renamed stopped']));
});
