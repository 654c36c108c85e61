import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readEvents } from '../../../packages/journal/src/reader.ts';
import { expect, test } from '../../support/fixtures.ts';
import { connectToHolder } from '../../support/holder.ts';

const MIB = 2 ** 20;
const journalOf = (roam, { id }) => join(roam.home, 'sessions', id, 'journal');

test('a trimmed event log keeps its runs, and a new server can still share the terminal @nightly', async ({ roam }) => {
  const session = await roam.shell('long');
  const shell = roam.session(session.id);
  await shell.stop();
  await shell.respawn();
  const holder = await connectToHolder(roam, session);
  for (let count = 0; count < 400; count++) await holder.request('hook', {}, 'x'.repeat(MIB / 10));

  const folder = journalOf(roam, session);
  await expect.poll(() => statSync(join(folder, 'events.log')).size).toBeLessThan(25 * MIB);
  expect(
    readEvents(folder)
      .slice(0, 4)
      .map(({ type }) => type),
  ).toEqual(['start', 'exit', 'start', 'hook']);

  await roam.killServer();
  expect(await shell.share()).toMatchObject({ shows: 'terminal' });
  const { moments } = await roam.api.get(`/sessions/${session.id}/timeline`);
  expect(moments.map(({ type }) => type)).toEqual(['start', 'exit', 'start']);
});

test("a spinner's frames stay out of the event log, and the title after them does not", async ({ roam }) => {
  const setTitle = String.raw`printf '\033]2;%s\007'`;
  const script = `for round in $(seq 100); do ${setTitle} a b c; done; ${setTitle} ready`;
  const session = await roam.start('spinner', script);
  await roam.ended('spinner');
  const titles = readEvents(journalOf(roam, session)).flatMap(({ title }) => title ?? []);
  expect(titles.join(' ')).toBe('a b c a b c a b c a ready');
});
