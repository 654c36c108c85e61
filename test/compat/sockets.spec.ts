// A client that follows a release's docs/protocol.md uses both WebSockets of the present server.

import { expect } from '../support/fixtures.ts';
import { test } from '../support/scripted.ts';
import type { RawClient } from '../support/socket.ts';
import { ApiClient } from './api-client.ts';
import { documentedServerFrames } from './manual.ts';
import { forEachRelease } from './releases.ts';

/** Only a full disk or a failed upgrade causes it. test/e2e/resilience/full-disk.spec.ts reads it. */
const NOT_CAUSED_HERE = ['alerts'];

forEachRelease((release) => {
  test('both sockets take the documented frames, and send the documented fields', async ({ roam, scripted }) => {
    const device = await roam.device();
    const { id } = await roam.shell('work');
    const events: RawClient = await device.socket('/events', {});
    await events.frame('sessions', { version: 1 });
    events.send({ type: 'visit', session: id, typing: true });
    await roam.becomes(id, { present: [{ name: 'script' }] });

    const palette = { foreground: '#ffffff', background: '#000000' };
    const hello = { writer: 'one', size: { cols: 90, rows: 20 }, palette, scrollback: { first: 100, later: 0 } };
    const first: RawClient = await device.attach(id, { ...hello, kind: 'browser' });
    await first.frame('welcome', { version: 1 });
    await first.frame('snapshot', { run: 1, cols: 90, rows: 20 });
    first.send({ type: 'input', kind: 'key', seq: 1, run: 1, typedAt: 0 }, 'echo $((6 * 7))\r');
    await first.shows(/42\r\n.*ready\$/s);
    first.send({ type: 'input', kind: 'key', seq: 2, run: 9 }, 'for another run');
    await first.frame('input-ack', { seq: 2, refused: 'old-run' });
    first.send({ type: 'size', cols: 70, rows: 15, take: true });
    await first.frame('snapshot', { reason: 'resize', cols: 70, rows: 15 });
    first.send({ type: 'palette', palette });
    first.send({ type: 'repaint' });
    const { offset } = await first.frame('snapshot', { reason: 'repaint' });
    first.close();

    // The client resumes and gets the output that it missed. Input that it sends again is typed only once.
    await roam.ok(['keys', id, 'echo missed-$((1 + 1))', 'Enter']);
    await roam.shows(id, 'missed-2');
    const second: RawClient = await device.attach(id, { ...hello, size: undefined, resume: { run: 1, offset } });
    await second.shows('missed-2');
    expect(second.all('snapshot')).toEqual([]);
    second.send({ type: 'input', kind: 'key', seq: 1, run: 1 }, 'echo $((6 * 7))\r');
    await second.frame('input-ack', { seq: 1 });

    const phone: RawClient = await device.attach(id, { kind: 'phone' });
    phone.send({ type: 'size', cols: 40, rows: 30, take: true });
    await roam.becomes(id, { cols: 40, rows: 30 });
    phone.send({ type: 'give-back' });
    await roam.becomes(id, { cols: 70, rows: 15 });
    phone.send({ type: 'ping' });
    await phone.frame('pong');

    second.send({ type: 'input', kind: 'paste', seq: 3, run: 1 }, 'exit\r');
    await second.frame('exit');
    expect((await roam.logs(id)).match(/^42$/gm)).toHaveLength(1);
    await roam.ok(['respawn', id]);
    await second.frame('snapshot', { reason: 'respawn', run: 2 });

    await roam.proc('true');
    await events.frame('changed', { list: 'processes' });
    await scripted.dispatch({ prompt: '[error Usage limit reached. Try again in 3 hours]' });
    await events.frame('usage-limit');
    await roam.ok(['rm', '--force', id]);
    await events.frame('session-removed', { id });
    const stranger: RawClient = await device.socket('/events', { token: 'wrong' });
    expect(await stranger.frame('error', { code: 'unauthorized' })).toMatchObject({
      message: expect.any(String),
      remedy: expect.any(String),
    });

    const frames = [events, first, second, phone].flatMap((client) => client.frames);
    const documented = documentedServerFrames(release).filter(({ type }) => !NOT_CAUSED_HERE.includes(type));
    expect(documented).toContainEqual({ type: 'output', fields: ['offset'] });
    const wasSent = ({ type, fields }) =>
      frames.some((frame) => frame.type === type && fields.every((field) => field in frame));
    expect(documented.filter((frame) => !wasSent(frame))).toEqual([]);
    const api = new ApiClient(release, roam, device);
    for (const session of frames.flatMap((frame) => frame.sessions ?? frame.session ?? []))
      api.expectAnswerTo('GET /sessions/{id}', session);
  });
});
