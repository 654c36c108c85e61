// The terminal dashboard's bell and notification, and what it keeps track of across attaches.

import { expect } from '../../support/fixtures.ts';
import { expectCounting } from '../../support/roam.ts';
import { test } from '../../support/scripted.ts';
import { alt, KEYS, openDashboard, SMALL, selected } from '../../support/terminal-dashboard.ts';

const F8 = '\x1b[19~';

/** The notifications that came with a bell. */
const rings = (terminal) =>
  Array.from(terminal.received.matchAll(/\x07\x1b\]9;roam: ([^\x07]*)\x07/g), ([, text]) => text);

test('the dashboard rings when a session comes to need you, unless that is muted or was so before', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const [loud, quiet] = [await scripted.ready({ name: 'loud' }), await scripted.ready({ name: 'quiet' })];
  await (await scripted.dispatch({ name: 'earlier', prompt: '[question]' })).reaches('needs-input');
  const terminal = await openDashboard(roam, SMALL);
  terminal.type(`quiet${alt('q')}`);
  await terminal.shows('“quiet” is muted.');
  await quiet.send('[question]');
  await terminal.shows('2 need input');
  terminal.type(alt('t'));
  await loud.send('[question]');
  await expect.poll(() => rings(terminal)).toEqual(['"loud" needs input: May I?']);
  await terminal.shows('No tickets.');
});

test('while attached it rings once, and comes back on the session that the user switched to', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const [other, later] = [await scripted.ready({ name: 'other' }), await scripted.ready({ name: 'later' })];
  const first = await scripted.ready({ name: 'first' });
  const terminal = await openDashboard(roam, SMALL);
  await selected(terminal, 'first');
  terminal.type('\r');
  await first.becomes({ clients: 1 });
  terminal.type(F8);
  await terminal.shows('other');
  await other.send('[question]');
  await expect.poll(() => rings(terminal)).toHaveLength(1);
  terminal.type('other\r');
  await terminal.shows('2. Pear');

  // Another terminal's attach must not decide where this dashboard comes back.
  await roam.inTerminal(['attach', 'first']).shows('>');
  terminal.type(KEYS.detach);
  await selected(terminal, 'other');
  await later.send('Finish');
  await expect.poll(() => rings(terminal)).toEqual(['"other" needs input: May I?', '"later" completed: Done.']);
});

test('attaching twice puts each line of history in the scrollback once', { tag: '@nightly' }, async ({
  roam,
  scripted: _,
}) => {
  await roam.shell('work');
  const terminal = await openDashboard(roam, SMALL);
  for (const [first, last] of [
    [1, 100],
    [101, 200],
  ]) {
    await roam.session('work').send(`seq -f 'count %.0f' ${first} ${last}`);
    await roam.shows('work', `count ${last}`);
    await selected(terminal, 'work');
    terminal.type('\r');
    await terminal.shows(`count ${last}\nready$`);
    if (last === 100) terminal.type(KEYS.detach);
  }
  expect(expectCounting(terminal.text(), 'count ')).toBe(200);
});
