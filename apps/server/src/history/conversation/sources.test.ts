import { asWritten } from '@roam/agents/message-text';
import { describe, expect, test } from 'vitest';
import { iso, Session, turns } from '../../../../../test/support/stored-conversation.ts';

describe('the sources', () => {
  test('replace each other in a turn, and the entries keep their ids and their sender', () => {
    const session = new Session();
    session.send('laptop', 'p1');
    const fromInbox = session.page();
    session.hook('UserPromptSubmit', { prompt: 'p1' });
    session.hook('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'ls' } });
    const fromHooks = session.page();
    session.save('> p1', 'Looking');
    session.call('c', 'ls');
    const fromTranscript = session.page();
    expect([fromInbox, fromHooks, fromTranscript].map(({ source }) => source)).toEqual([
      'inbox',
      'hooks',
      'transcript',
    ]);
    expect(fromTranscript.entries).toMatchObject([
      { id: fromInbox.entries[0].id, sender: { name: 'laptop' } },
      { text: 'Looking' },
      { id: fromHooks.entries[1].id, target: 'ls' },
    ]);
    expect(session.update(fromHooks.cursor)).toMatchObject({
      removed: expect.arrayContaining(fromHooks.entries.map(({ position }) => position)),
      hasUndone: false,
    });
  });

  test('give prompts with the same text each their own sender', () => {
    const session = new Session();
    session.turn('Go on', 'a');
    session.send('laptop', 'Go on');
    session.send('phone', 'Go on');
    session.turn('Go on', 'b');
    session.turn('Go  on ', 'c');
    const prompts = session.page().entries.filter(({ type }) => type === 'prompt');
    expect(prompts.map(({ sender }) => sender?.name ?? 'typed')).toEqual(['typed', 'laptop', 'phone']);
  });

  test("show an agent's message without its label, also if it is known late, and a typed label stays text", () => {
    const session = new Session();
    const sender = { kind: 'agent', name: 'lead', id: 'x' };
    const written = asWritten({ sender, text: 'Hello' });
    session.turn(written, 'a');
    const [createdAt, typedAt] = [iso(session.time), session.time + 1];
    session.turn(written, 'b');
    session.catchUp();
    session.send('m', 'Hello', { sender, createdAt, typedAt });
    expect(session.page().entries).toMatchObject([{ text: written, sender: null }, {}, { text: 'Hello', sender }, {}]);
  });

  test('are read on after the event log has lost its end', () => {
    const session = new Session();
    session.transcript = undefined;
    for (const turn of [1, 2]) session.turn(`p${turn}`, `r${turn}`, { isSaved: false });
    session.catchUp();
    session.events.length = 1;
    session.turn('p3', 'r3', { isSaved: false });
    expect(session.lines()).toEqual(turns(1, 2, 3));
  });
});
