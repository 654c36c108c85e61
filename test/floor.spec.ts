// A link without earlier history gives nothing that had left the screen before it was made, by any route.

import { expect } from './rig/fixtures.ts';
import { expectCounting, waitFor } from './rig/roam.ts';
import { test } from './rig/scripted.ts';
import { withTranscript } from './rig/web-dashboard.ts';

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

// With the larger count, the floor is in a later segment, and more follow it.
for (const count of [100, 150_000]) {
  test(`a floor after ${count} lines holds for snapshots, resume, history, search and replay`, async ({
    roam,
    other,
  }) => {
    const script = [
      `${waitFor('one')}; ${lines('earlier', count)}; ${lines('onscreen', 45)} | tail -40`,
      `${waitFor('two')}; ${lines('later', count)}; cat`,
    ];
    const { id } = await roam.start('work', script.join('; '));
    const before = await (await (await roam.device()).attach(id)).frame('snapshot');
    roam.write('one', '');
    await roam.shows(id, 'onscreen 45');
    const guest = await roam.guest(id, 'Sam');
    const all = await roam.guest(id, 'Kim', '--history');
    expect((await everything(all, id, before))['/logs']).toContain('earlier 1\n');

    const first = await everything(guest, id, before);
    expectNoneOf(first, 'earlier');
    expect(first['/logs']).toMatch(/^onscreen 7\n[\s\S]*onscreen 45\n$/);
    for (const way of ['/export', '/recording', 'attach undefined']) expect(first[way]).toContain('onscreen 45');

    const following = await guest.request('GET', `/sessions/${id}/logs?follow=true`);
    roam.write('two', '');
    await roam.shows(id, `later ${count}`);
    await roam.ok(['stop', id]);
    expect(expectCounting(await following.text(), 'later ')).toBe(count);
    await roam.ok(['restart']);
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

test('a floor at the end of a run holds through a respawn', async ({ roam }) => {
  const { id } = await roam.start('work', `[ -e ran ] && exec echo again; touch ran; ${lines('earlier', 5)}; seq 60`);
  await roam.ended(id);
  const guest = await roam.guest(id, 'Sam');
  await roam.ok(['respawn', id]);
  await roam.becomes(id, { run: 2, process: 'exited' });
  const got = await everything(guest, id, { run: 2, offset: 3 });
  expectNoneOf(got, 'earlier');
  expect(got['/logs']).toMatch(/^22\n[\s\S]*60\nagain\n$/);
  expect(JSON.parse(got['/timeline']).moments.map(({ type }) => type)).toEqual(['start', 'exit']);
});

for (const source of ['inbox', 'hooks', 'transcript']) {
  test(`a floor holds for a conversation that is read from the ${source}`, async ({ roam, scripted }) => {
    await withTranscript(roam, scripted, []);
    const agent = await scripted.ready('--name', 'work', '--agent', source === 'inbox' ? 'scripted' : 'hooked');
    const said = [];
    const ask = async (content) => {
      await agent.ask(content);
      said.push(`${JSON.stringify({ type: 'user', timestamp: new Date(), message: { content } })}\n`);
      if (source === 'transcript') roam.write('transcript.jsonl', said.join(''));
    };
    await ask('[run echo earlier]');
    const guest = await roam.guest(agent.id, 'Sam');
    expectNoneOf(await everything(guest, agent.id, { run: 1, offset: 1 }), 'earlier');
    await ask('Later');
    const { entries, ...rest } = await guest.json('GET', `/sessions/${agent.id}/conversation`);
    expect([entries[0].text, rest]).toEqual(['Later', { source, hasEarlier: false }]);
  });
}

test('the owner is told of rows that a full-screen program covers', async ({ roam }) => {
  const { id } = await roam.start('work', `echo one; echo two; printf '\\033[?1049hfull'; cat`);
  await roam.shows(id, 'full');
  expect((await roam.run(['share', id])).stderr).toContain('covers 2 rows');
  expect((await roam.run(['share', id, '--history'])).stderr).toBe('');
});
