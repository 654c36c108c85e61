// Forks and rewinds pass on what was said before. That must not reach the guest of a link that was made later.

import { expect } from '../../support/fixtures.ts';
import { conversationOf, expectNoLeak } from '../../support/guest-reach.ts';
import { test } from '../../support/turns.ts';

const NIGHTLY = { tag: '@nightly' };
const SECRET = 'quince42';

for (const prompt of [[], ['Go on']])
  test(
    `a fork's guest gets neither its hand-over nor its source's name, with ${prompt.length} prompts`,
    NIGHTLY,
    async ({ roam, project }) => {
      const source = await project.run({ prompt: `Remember ${SECRET}` });
      await source.reaches('completed');
      const { id } = await roam.json(['fork', source.id, ...prompt]);
      const guest = await roam.guest(id, 'Sam');
      await roam.session(id).ask('Later');
      await expect.poll(() => conversationOf(guest)).toContain('Later');
      await expectNoLeak(guest, SECRET);
    },
  );

test(
  'while a session has a guest, the agent still hears that its work is back',
  NIGHTLY,
  async ({ roam, task, scripted }) => {
    await roam.guest(task.id, 'Sam');
    await task.rewind({ turn: 1 });
    await scripted.hears(task, 'was undone');
    await task.reaches('completed');
    await task.rewind({ undo: true });
    expect(await scripted.hears(task, 'Your work on 2 requests is back')).not.toContain('.txt');
  },
);
