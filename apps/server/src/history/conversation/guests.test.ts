import { COMPACTED } from '@roam/agents/adapter-api/entry-log';
import { asWritten } from '@roam/agents/message-text';
import { describe, expect, test } from 'vitest';
import { iso, Session, textOf, turns, withTurns } from '../../../../../test/support/stored-conversation.ts';
import { readStoredEntries, START_CURSOR } from './read.ts';

describe('a guest', () => {
  test('sees the rest of a turn that was under way, and later turns', () => {
    const session = withTurns(1);
    const since = session.time - 1;
    session.turn('p2', 'r2');
    expect(session.lines({ since })).toEqual(['r1', ...turns(2)]);
    expect(session.page({ since, limit: 3 }).hasEarlier).toBe(false);
    expect(session.lines({ since, around: 1 })).toEqual(['r1', ...turns(2)]);
    expect(session.lines({ since, before: 2 })).toEqual([]);
    expect(session.update(START_CURSOR, { since }).entries.map(textOf)).toEqual(['r1', ...turns(2)]);
    expect([...readStoredEntries(session.home, { since })].map(({ entry }) => textOf(entry))).toEqual([
      'r1',
      ...turns(2),
    ]);
  });

  test('does not get an old call when its result comes', () => {
    const session = withTurns(1);
    session.call('c', 'secret');
    const since = session.tick();
    const { cursor } = session.page({ since });
    session.result('c', 'secret');
    expect(session.update(cursor, { since }).entries).toEqual([]);
  });

  test.each([true, false])('sees no old turn that was saved again, whose prompt is sent again (live: %s)', (isLive) => {
    const session = new Session();
    session.turn('go on', 'secret');
    const since = session.tick();
    session.catchUp();
    session.switchTo('b.jsonl');
    session.save('cut off secret', '> go on', 'secret', 'reworded secret');
    if (isLive) expect(session.lines({ since })).toEqual([]);
    session.turn('go on', 'new');
    expect(session.lines({ since })).toEqual(['> go on', 'new']);
  });

  test('sees no old reply, even if its copy comes between a report and the real prompt', () => {
    const session = new Session();
    session.turn('go on', 'secret');
    const since = session.tick();
    session.catchUp();
    session.hook('UserPromptSubmit', { prompt: 'go on' });
    session.save('> go on', 'secret');
    expect(session.lines({ since })).not.toContain('secret');
  });

  test('sees neither a message that was waiting when the link was made, nor a notice that quotes earlier prompts', () => {
    const session = new Session();
    session.send('owner', 'The secret so far');
    const since = session.tick();
    session.turn('The secret so far', 'r1');
    const notice = { sender: { kind: 'roam', id: null, name: 'roam' }, text: 'Undone:\n| The secret' };
    session.turn(asWritten(notice), 'r2');
    expect(session.lines({ since })).toEqual(['r1', 'r2']);

    const withoutHooks = new Session();
    withoutHooks.send('notice', notice.text, { ...notice, reply: 'r1' });
    expect(withoutHooks.lines({ since: 1 })).toEqual(['r1']);
  });

  test('does not see a summary between two later turns', () => {
    const session = new Session();
    const since = session.time;
    session.turn('p1', 'r1');
    session.tick();
    session.save('> summary of the secret', 'understood');
    session.turn('p2', 'r2');
    expect(session.lines({ since })).toEqual(turns(1, 2));
  });

  test("sees nothing of Gemini CLI's summary, which is stored as a notice, or of the old steps after it", () => {
    const session = new Session('gemini');
    let count = 0;
    const save = (type: string, content: string) =>
      session.write({ id: `${++count}`, type, timestamp: iso(session.tick()), content });
    const since = session.time;
    session.hook('BeforeAgent', { prompt: 'p1' });
    save('user', 'p1');
    save('user', '<state_snapshot>The secret</state_snapshot>');
    save('gemini', 'Got it. Thanks for the additional context!');
    save('gemini', 'An old step');
    expect(session.lines()).toEqual(['> p1', COMPACTED, 'An old step']);
    expect(session.lines({ since })).toEqual(['> p1']);
  });

  test('sees a prompt whose hook came late, or reported more text and other white space', () => {
    const session = new Session();
    const since = session.time;
    session.hook('SessionStart');
    session.save('> read  @a.txt');
    const { entries, cursor } = session.page({ since });
    expect(entries).toEqual([]);
    session.hook('UserPromptSubmit', { prompt: 'read @a.txt\n--- a.txt ---' });
    expect(session.update(cursor, { since }).entries.map(textOf)).toEqual(['> read  @a.txt']);
  });

  test("goes by the times alone, as long as a user's own hooks report no prompt", () => {
    const session = new Session('own');
    session.hook('Stop', { last_assistant_message: 'r1' });
    const since = session.time;
    expect(session.lines({ since })).toEqual(['r1']);
    session.save(...turns(1));
    expect(session.lines({ since })).toEqual(turns(1));
    session.hook('UserPromptSubmit', { prompt: 'other' });
    session.tick();
    session.save('> summary');
    expect(session.lines({ since })).toEqual([]);
  });
});
