// Rewinds and forks copy earlier turns. Those must not reach the guest of a link that was made after them.

import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { conversationOf, expectNoLeak, watchEverything } from '../../support/guest-reach.ts';
import { Checkout } from '../../support/project.ts';
import { conformance } from './workplace.ts';

const SECRET = 'quince42';

conformance('a guest sees later turns, and no earlier ones, after a rewind and in a fork', async ({ roam, work }) => {
  roam.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  new Checkout(roam, work.folder).commit({ 'readme.md': 'A project\n' });
  const worktrees = ['task', 'fork'].map((name) => join(roam.home, 'worktrees/project', name));
  await work.settle({ trusted: [work.folder, ...worktrees] });
  const agent = await work.run({ name: 'task' });
  await agent.reaches('idle');
  const early = await roam.guest(agent.id, 'Kim');
  for (const prompt of [`Remember ${SECRET}`, `Remember ${SECRET} well`]) await agent.ask(prompt);

  async function takesTurn(session, guest, prompt: string, watched = []): Promise<void> {
    const { reply } = await session.ask(prompt);
    await expect.poll(() => conversationOf(guest)).toMatch(new RegExp(`${prompt}.*${reply}`));
    await expectNoLeak(guest, SECRET, watched);
  }
  const guest = await roam.guest(agent.id, 'Sam');
  const watched = await watchEverything(guest);
  await takesTurn(agent, guest, 'Before the rewind', watched);
  const { conversation } = await roam.json(['rewind', 'task', '1']);
  await takesTurn(agent, guest, 'After the rewind', watched);
  if (conversation === 'cut') await expectNoLeak(guest, 'Before the rewind');
  expect(await conversationOf(early)).toMatch(new RegExp(`${SECRET}.*After the rewind`));
  await roam.ok(['rewind', 'task', '--undo']);
  await takesTurn(agent, guest, 'After the undo', watched);
  expect(await conversationOf(guest)).toContain('Before the rewind');

  const { session } = await roam.api.post(`/sessions/${agent.id}/fork`, { name: 'fork', turn: 2 });
  await takesTurn(roam.session('fork'), await roam.guest(session.id, 'Lee'), 'In the fork');
});
