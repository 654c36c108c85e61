// A link to a plain program, without history, gives nothing that had left the screen before it was made, by any route.

import { expect, test } from '../../support/fixtures.ts';
import { expectCounting, waitFor } from '../../support/roam.ts';

const lines = (word, count) => `seq -f '${word} %.0f' ${count}`;

/** All that a guest can get of a session, by each way of asking. */
async function everything(guest, id, { run, offset }) {
  const path = `/sessions/${id}`;
  const got = {};
  const reads = [
    ...['', '/screen', '/logs', '/logs?lines=9999999', '/logs?from=0&ansi=true', `/logs?until=${offset}`, '/lines'],
    ...['/rows', '/rows?from=1000', '/export', '/recording', `/recording?offset=${offset}`, '/timeline'],
    ...[`/extent?until=${offset}`, '/extent?since=1', '/conversation', '/messages'],
  ];
  for (const read of reads) got[read] = await guest.text('GET', path + read);
  for (const query of ['', `&session=${id}&order=newest`])
    got[query] += await guest.text('GET', `/search?text=earl${query}`);
  for (const resume of [undefined, { run, offset }, { run, offset: 1 }, { run: run - 1, offset }]) {
    const socket = await guest.attach(id, { resume });
    await expect.poll(() => socket.frames.some(({ type }) => type === 'snapshot' || type === 'output')).toBe(true);
    socket.send({ type: 'repaint' });
    await socket.frame('snapshot');
    got[`attach ${JSON.stringify(resume)}`] = JSON.stringify(socket.frames);
    socket.close();
  }
  return got;
}

function expectNoneOf(got, word) {
  expect(Object.keys(got).filter((way) => got[way].includes(word))).toEqual([]);
}

// With the larger count, the cutoff is in a later segment of the journal, and more segments follow it.
for (const count of [100, 150_000]) {
  test(`a history cutoff after ${count} lines holds for snapshots, resume, history, search and replay`, {
    tag: '@nightly',
  }, async ({ roam, other }) => {
    const script = [
      `${waitFor('one')}; ${lines('earlier', count)}; ${lines('onscreen', 45)} | tail -40`,
      `${waitFor('two')}; ${lines('later', count)}; cat`,
    ];
    const { id } = await roam.start('work', script.join('; '));
    const before = await (await (await roam.device()).attach(id)).frame('snapshot');
    roam.write('one', '');
    await roam.shows(id, 'onscreen 45');
    const guest = await roam.guest(id, 'Sam');
    const all = await roam.guest(id, 'Kim', { history: true });
    expect((await everything(all, id, before))['/logs']).toContain('earlier 1\n');

    const first = await everything(guest, id, before);
    expectNoneOf(first, 'earlier');
    expect(first['/logs']).toMatch(/^onscreen 7\n[\s\S]*onscreen 45\n$/);
    for (const way of ['/export', '/recording', 'attach undefined']) expect(first[way]).toContain('onscreen 45');

    const following = await guest.request('GET', `/sessions/${id}/logs?follow=true`);
    roam.write('two', '');
    await roam.shows(id, `later ${count}`);
    await roam.session(id).stop();
    expect(expectCounting(await following.text(), 'later ')).toBe(count);
    await roam.restart();
    const second = await everything(guest, id, before);
    expectNoneOf(second, 'earlier');
    expectNoneOf(second, 'history_limit_mb');
    const whole = await roam.logs(id);
    expect(second['/logs']).toBe(whole.slice(whole.indexOf('onscreen 7\n')));
    const extent = await guest.json('GET', `/sessions/${id}/extent`);
    expect(extent).toEqual({ ...(await all.json('GET', `/sessions/${id}/extent`)), first: count + 1 });
    const match = `/search?text=later+${count}`;
    expect((await guest.json('GET', match)).row).toBe((await all.json('GET', match)).row);

    const terminal = other.inTerminal(['attach', guest.share.url]);
    await terminal.exited;
    expect(terminal.received).toContain(`later ${count - 60}`);
    expect(terminal.received).not.toContain('earlier');
  });
}

test('a history cutoff at the end of a run holds through a respawn', async ({ roam }) => {
  const { id } = await roam.start('work', `[ -e ran ] && exec echo again; touch ran; ${lines('earlier', 5)}; seq 60`);
  await roam.ended(id);
  const guest = await roam.guest(id, 'Sam');
  await roam.session(id).respawn();
  await roam.becomes(id, { run: 2, process: 'exited' });
  const got = await everything(guest, id, { run: 2, offset: 3 });
  expectNoneOf(got, 'earlier');
  expect(got['/logs']).toMatch(/^22\n[\s\S]*60\nagain\n$/);
  expect(JSON.parse(got['/timeline']).moments.map(({ type }) => type)).toEqual(['start', 'exit']);
});

// With the larger count, later segments of the journal begin with the covered rows still on the normal screen.
for (const count of [1, 250_000]) {
  test(`rows that a full-screen program covers stay hidden, after it has drawn ${count} lines`, {
    tag: '@nightly',
  }, async ({ roam, other }) => {
    const script = [
      `echo earlier one; printf 'earlier 日本語 %0150d\\n' 2; printf '\\033[?1049hfull'`,
      `${waitFor('one')}; ${lines('drawn', count)}; printf '\\033[?1049l'; echo back`,
      `${waitFor('two')}; ${lines('later', 100)}; cat`,
    ];
    const { id } = await roam.start('work', script.join('; '));
    await roam.shows(id, 'full');
    const owner = await (await roam.device()).attach(id);
    const before = await owner.frame('snapshot');
    expect((await roam.run(['share', id])).stderr).toBe('');
    const guest = await roam.guest(id, 'Sam');
    const live = await guest.attach(id);
    await live.shows('full');
    const expectHidden = async (shown) => {
      const got = await everything(guest, id, before);
      expectNoneOf({ ...got, live: live.text() }, 'earlier');
      for (const way of ['/screen', '/logs', '/export', 'attach undefined']) expect(got[way], way).toContain(shown);
      return got;
    };
    await expectHidden('full');

    roam.write('one', '');
    await roam.shows(id, /earlier one[\s\S]*back/);
    await live.shows('back');
    await expectHidden('back');
    owner.send({ type: 'size', cols: 60, rows: 20, take: true });
    await live.frame('snapshot', { cols: 60 });
    await roam.restart();
    const { lines: screen } = JSON.parse((await expectHidden('back'))['/screen']);
    expect(screen.indexOf('back')).toBe((await roam.api.get(`/sessions/${id}/screen`)).lines.indexOf('back'));
    const terminal = other.inTerminal(['attach', guest.share.url]);
    await terminal.shows('back');

    roam.write('two', '');
    await terminal.shows('later 100');
    await roam.session(id).stop();
    expect(expectCounting((await expectHidden('later 100'))['/logs'], 'later ')).toBe(100);
    expect(terminal.received).not.toContain('earlier');
  });
}
