// The real agent CLIs print earlier turns again. Those turns must not reach the guest of a link that was made after them.

import { ADAPTERS } from '../../../packages/agents/src/adapters/find-adapter.ts';
import { expect } from '../../support/fixtures.ts';
import { conversationOf, expectNoLeak, watchEverything } from '../../support/guest-reach.ts';
import { conformance } from './workplace.ts';

const SECRET = 'quince42';

/** This text does not repeat itself, because Gemini CLI would take that for a loop. */
const LONG_REPLY = Array.from({ length: 2000 }, (_, number) => number).join(' ');

async function toldSecret(work) {
  const agent = await work.run({ worktree: false, prompt: `Remember ${SECRET}` });
  await agent.reaches('completed');
  await work.hasSaved('Reply 1.');
  return agent;
}

conformance('a secret from before a link reaches its guest by no route, and later turns do', async ({ roam, work }) => {
  await work.settle();
  const agent = await toldSecret(work);
  const guest = await roam.guest(agent.id, 'Sam', { role: 'drive' });
  const path = `/sessions/${agent.id}`;
  const watched = await watchEverything(guest);
  const takesTurn = async (prompt: string) => {
    const { reply } = await agent.ask(prompt);
    await expect.poll(() => conversationOf(guest)).toMatch(new RegExp(`${prompt}.*${reply}`));
    await expectNoLeak(guest, SECRET, watched);
  };

  const owner = await (await roam.device()).attach(agent.id);
  owner.send({ type: 'size', cols: 90, rows: 50, take: true });
  await agent.becomes({ cols: 90 });
  owner.close();
  await takesTurn('After the resize');

  work.configure('idle_stop = "3s"');
  await roam.restart();
  await agent.becomes({ dormant: 'idle', process: 'exited' });
  await expectNoLeak(guest, SECRET);
  work.configure('');
  await roam.restart();
  watched.push(...(await watchEverything(guest)));
  await takesTurn('After the idle stop');
  await agent.respawn({ force: true });
  await roam.shows(agent.id, SECRET);
  await takesTurn('After the respawn');

  for (const [text, shown, choice] of [
    ['Make a file [shell touch made.txt]', 'touch made.txt', 'approve'],
    ['Choose [ask]', 'Which fruit?', { option: 2 }],
  ]) {
    await guest.json('POST', `${path}/messages`, { text });
    const owners = (await agent.reaches('needs-input')).prompt;
    const { prompt } = await guest.json('GET', path);
    expect(prompt.text).toContain(shown);
    expect(prompt).toEqual(owners);
    await expectNoLeak(guest, SECRET, watched);
    await guest.json('POST', `${path}/answer`, { dialog: prompt.id, choice });
    await agent.reaches('completed');
  }
  await expect.poll(() => conversationOf(guest)).toMatch(/touch made\.txt.*Choose.*Pear/);

  // A summary of the conversation has the secret in it. Gemini CLI keeps one only if the conversation is long.
  work.model.roles.set(SECRET, () => [{ say: LONG_REPLY }]);
  await agent.ask('Talk at length');
  await work.hasSaved('1998 1999');
  // Gemini CLI insists on the tag, and OpenCode on the heading.
  const summary = `<state_snapshot>\n## Objective\nThe word is ${SECRET}\n</state_snapshot>`;
  work.model.roles.set(SECRET, (prompt) => [{ say: /After the (summary|last)/.test(prompt) ? 'Noted.' : summary }]);
  work.model.asideReply = summary;
  // The scripted model counts no tokens, so Gemini CLI knows the conversation's length only from a resume.
  await agent.respawn({ force: true });
  await agent.reaches('idle');
  await agent.send(work.setUp.commands.compact, { command: true });
  await work.hasSaved('The word is');
  await takesTurn('After the summary');
  await agent.respawn({ force: true });
  await takesTurn('After the last respawn');
});

conformance(
  'a conversation that is adopted, or resumed by hand in a shared shell, stays out too',
  async ({ roam, work, cli }) => {
    await work.settle();
    const first = await toldSecret(work);
    const { conversation } = await first.show();
    await first.remove({ force: true });

    const heir = await work.run({ worktree: false, resume: conversation });
    const early = await roam.guest(heir.id, 'Sam');
    await heir.ask('After the adoption');
    await expectNoLeak(early, SECRET);
    await expect.poll(() => conversationOf(early)).toContain('After the adoption');
    await heir.remove({ force: true });

    const shell = roam.session((await roam.shell('by-hand', { cwd: work.folder })).id);
    const guest = await roam.guest(shell.id, 'Kim');
    const watched = await watchEverything(guest);
    work.writeStartScript(
      ...ADAPTERS.get(cli).profile.resume_args.map((arg) => arg.replace('{conversation}', conversation)),
    );
    await shell.keys('sh ~/start', 'Enter');
    await roam.shows(shell.id, SECRET);
    await shell.reaches('idle');
    await expectNoLeak(guest, SECRET, watched);
  },
);

conformance("a new agent's terminal is shown until it lists other conversations", async ({ roam, work }) => {
  await work.settle();
  await (await toldSecret(work)).stop();
  const agent = await work.run({ worktree: false });
  await agent.reaches('idle');
  const guest = await roam.guest(agent.id, 'Sam');
  const watched = await watchEverything(guest);
  await agent.ask('Hello there');
  expect(await guest.text('GET', `/sessions/${agent.id}/screen`)).toContain('Hello there');

  await agent.send('/resume', { command: true });
  await roam.shows(agent.id, new RegExp(`A test|${SECRET}`));
  await expectNoLeak(guest, SECRET, watched);
  expect(await roam.api.get('/shares')).toMatchObject([{ shows: 'conversation' }]);
});
