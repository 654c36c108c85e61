// roam stores each turn of a real agent CLI once, whatever the CLI does with its own transcript.

import { expect } from '../../support/fixtures.ts';
import { conformance } from './workplace.ts';

/** This text does not repeat itself, because Gemini CLI would take that for a loop. */
const LONG_REPLY = Array.from({ length: 2000 }, (_, number) => number).join(' ');

conformance(
  'each turn is stored once, through a respawn, a compaction and a new conversation',
  async ({ roam, work }) => {
    await work.settle();
    const agent = await work.run({ worktree: false, name: 'work', prompt: 'Word quince [shell touch made.txt]' });
    if ((await agent.reaches('needs-input', 'completed')).prompt) await agent.answer('approve');
    await agent.reaches('completed');
    const following = roam.follow(['conversation', 'work', '-f']);
    work.model.roles.set('Word quince', (prompt) => [{ say: prompt.includes('length') ? LONG_REPLY : 'Noted.' }]);
    for (const prompt of ['Word again', 'Word again', 'Word at length']) await agent.ask(prompt);
    await work.hasSaved('1998 1999');

    // Gemini CLI insists on the tag, and OpenCode on the heading.
    const summary = '<state_snapshot>\n## Objective\nIn short\n</state_snapshot>';
    work.model.roles.set('Word quince', (prompt) => [{ say: /^Word \w+\s*$/.test(prompt) ? 'Noted.' : summary }]);
    work.model.asideReply = summary;
    await agent.respawn({ force: true });
    await agent.reaches('idle');
    await agent.send(work.setUp.commands.compact, { command: true });
    await work.hasSaved('In short');
    await agent.ask('Word again');
    await agent.respawn({ force: true });
    await agent.ask('Word medlar');
    await agent.ask(work.setUp.commands.clear, { command: true });
    const { reply } = await agent.ask('Word again');
    await expect.poll(() => following.stdout.trimEnd().split('\n').at(-1).trim()).toBe(reply);
    await agent.stop();
    expect(await following.exit).toBe(0);

    const { entries, source } = await roam.api.get(`${agent.path}/conversation`);
    const words = ['quince', 'again', 'again', 'at', 'again', 'medlar', 'again'];
    const printed = await roam.ok(['conversation', 'work']);
    for (const text of [printed, following.stdout]) {
      expect([...text.matchAll(/^> owner: Word (\w+)/gm)].map(([, word]) => word)).toEqual(words);
      expect(
        [/^> typed in the terminal: Word/gm, /^\[.*touch made/gm, /1998 1999/g].map((it) => text.match(it)?.length),
      ).toEqual([undefined, 1, 1]);
    }
    expect(printed).not.toMatch(/^> .*state_snapshot/m);
    expect(source).toBe('transcript');
    expect(entries.find(({ type }) => type === 'tool').output).not.toBeNull();
  },
);
