// The terminal dashboard's bell and notification, and what it keeps track of across attaches.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';
import { alt, openDashboard, SMALL } from '../../support/terminal-dashboard.ts';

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
