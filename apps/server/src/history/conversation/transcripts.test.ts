import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_STORED_TEXT } from '@roam/protocol/conversation';
import { describe, expect, test } from 'vitest';
import { iso, jobs, Session, textOf, turns, withTurns } from '../../../../../test/support/stored-conversation.ts';
import { openSqlite } from '../../platform/database/database.ts';
import { readStoredEntries } from './read.ts';

describe('a transcript', () => {
  test('is read on from where it was left, and a half-written line waits', () => {
    const session = withTurns(1);
    const line = `${JSON.stringify(session.record('assistant', 'more'))}\n`;
    appendFileSync(session.transcript, line.slice(0, 20));
    expect(session.lines()).toEqual(turns(1));
    appendFileSync(session.transcript, line.slice(20));
    expect(session.lines()).toEqual([...turns(1), 'more']);
  });

  test('gives a call its result later, even if the model uses one id for every call', () => {
    const session = withTurns(1);
    for (const output of ['first', 'second']) {
      session.tick();
      session.call('call_0', 'ls');
      const { cursor } = session.page();
      session.result('call_0', output);
      expect(session.update(cursor).entries).toMatchObject([{ target: 'ls', output }]);
    }
    expect(session.page().entries.slice(2)).toMatchObject([{ output: 'first' }, { output: 'second' }]);
  });

  test('can be deleted, and then the hooks go on until it is back', () => {
    const session = withTurns(2);
    rmSync(session.transcript);
    session.turn('p3', 'r3', { isSaved: false });
    expect(session.lines()).toEqual(turns(1, 2, 3));
    session.turn('p4', 'r4');
    expect(session.page()).toMatchObject({ source: 'transcript' });
    expect(session.lines()).toEqual(turns(1, 2, 3, 4));
  });

  test("that is deleted is read from roam's copy, once the agent has ended", () => {
    const session = new Session();
    session.turn('p1', 'r1');
    session.call('one', 'ls');
    const copy = join(session.home, 'transcripts/c1/a.jsonl');
    mkdirSync(dirname(copy), { recursive: true });
    renameSync(session.transcript, copy);
    session.catchUp({ copiesIn: session.home });
    expect(session.lines()).toEqual([...turns(1), '$ ls']);
  });

  test('can be rewritten, shorter or longer', () => {
    const session = withTurns(3);
    const lines = readFileSync(session.transcript, 'utf8').split('\n');
    writeFileSync(session.transcript, lines.slice(2).join('\n'));
    expect(session.lines()).toEqual(turns(1, 2, 3));
    writeFileSync(session.transcript, [`{"note":"${'x'.repeat(5000)}"}`, ...lines].join('\n'));
    session.turn('p4', 'r4');
    expect(session.lines()).toEqual(turns(1, 2, 3, 4));
  });

  test('can be left and resumed while no server runs, and the turns stay in order', () => {
    const session = new Session();
    session.turn('p1', 'r1');
    session.switchTo('b.jsonl');
    session.turn('p2', 'r2');
    session.switchTo('a.jsonl');
    session.turn('p3', 'r3');
    expect(session.lines()).toEqual(turns(1, 2, 3));
  });

  test('keeps entries that are alike to the millisecond', () => {
    const session = withTurns(1);
    session.tick();
    session.save('> a', 'same', 'same');
    expect(session.lines()).toEqual([...turns(1), '> a', 'same', 'same']);
    session.switchTo('copy.jsonl', 5);
    expect(session.lines()).toEqual([...turns(1), '> a', 'same', 'same']);
  });

  test('with a line of many megabytes is read past that line', () => {
    const session = withTurns(1);
    session.write({ image: 'x'.repeat(5_000_000) });
    session.turn('p2', 'r2');
    expect(session.lines()).toEqual(turns(1, 2));
  });

  test('keeps a long output whole up to the limit, and a page gets it shortened', () => {
    const session = withTurns(1);
    const output = `${'a'.repeat(400_000)}needle${'b'.repeat(400_000)}`;
    for (const [id, text] of Object.entries({ long: output, longer: output.repeat(2) })) {
      session.call(id, id);
      session.result(id, text);
    }
    const [shortened] = session.page({ limit: 2 }).entries;
    expect(shortened).toMatchObject({
      isShortened: true,
      output: expect.stringContaining('780006 characters left out'),
    });
    expect(session.page({ around: shortened.position, limit: 1, whole: true }).entries[0].output).toBe(output);
    const stored = [...readStoredEntries(session.home, { from: shortened.position })].map(({ entry }) => entry.output);
    expect(stored[0]).toBe(output);
    expect(stored[1].length).toBeLessThan(MAX_STORED_TEXT + 100);
  });
});

describe('old turns that are saved again with a new time', () => {
  test('are not stored twice, and a summary of them is', () => {
    const session = withTurns(2);
    session.tick();
    session.save('> summary', 'understood', ...turns(1, 2));
    session.turn('p3', 'r3');
    expect(session.lines()).toEqual([...turns(1, 2), '> summary', 'understood', ...turns(3)]);
  });

  test('may begin in the middle of a turn, and the last turn may go on after them', () => {
    const session = withTurns(2);
    session.switchTo('b.jsonl');
    session.save('r1', ...turns(2));
    session.tick();
    session.save('more', 'r2');
    expect(session.lines()).toEqual([...turns(1, 2), 'more', 'r2']);
  });

  test('differ from a turn that is really repeated, whose prompt a hook reports', () => {
    const session = withTurns(1);
    session.turn('p1', 'r1');
    expect(session.lines()).toEqual(turns(1, 1));
    session.tick();
    session.save('> p1');
    session.catchUp();
    session.hook('UserPromptSubmit', { prompt: 'p1' });
    session.save('r1');
    expect(session.lines()).toEqual(turns(1, 1, 1));
  });

  test('differ from a repeated prompt with a new reply, and from a repeated command, though no hook reports those', () => {
    const session = withTurns(1);
    for (const lines of [['> p1', 'other'], ['> !ls'], ['> !ls']]) {
      session.tick();
      session.save(...lines);
      session.catchUp();
    }
    expect(session.lines()).toEqual([...turns(1), '> p1', 'other', '> !ls', '> !ls']);
  });

  test('differ from the repeated turns of an adopted conversation', () => {
    const session = new Session();
    for (let turn = 0; turn < 3000; turn++) {
      session.tick();
      session.save('> go on', 'Done.');
    }
    session.hook('SessionStart', { source: 'resume' });
    session.catchUp();
    expect([...readStoredEntries(session.home)]).toHaveLength(6000);
  });
});

describe("OpenCode's database", () => {
  function withDatabase() {
    const session = new Session('opencode');
    const env = { OPENCODE_DB: join(session.home, 'opencode.db') };
    const database = openSqlite(env.OPENCODE_DB);
    database.exec('PRAGMA synchronous = OFF; CREATE TABLE session_message (id UNIQUE, session_id, seq, type, data)');
    const insert = database.prepare(`INSERT OR REPLACE INTO session_message VALUES (?, 'c1', ?, ?, ?)`);
    session.hook('SessionStart');
    return {
      session,
      database,
      save: (seq: number, type: string, data: object) =>
        insert.run(`m${seq}`, seq, type, JSON.stringify({ time: { created: seq }, ...data })),
      read(since?: number) {
        session.catchUp({ env });
        return jobs.conversationPage({ folder: session.folder, limit: 2000, since }).entries;
      },
    };
  }
  const call = (state: object) => ({ type: 'tool', name: 'shell', state: { input: { command: 'ls' }, ...state } });

  test('gives prompts, replies, calls and the ends of turns, as its records change', () => {
    const { save, read } = withDatabase();
    save(0, 'user', { text: 'List them' });
    save(1, 'assistant', { content: [{ type: 'text', text: 'Look' }, call({ status: 'running' })] });
    expect(read()).toMatchObject([{ text: 'List them' }, { text: 'Look' }, { output: null }]);
    const content = [
      { type: 'text', text: 'Looking' },
      call({ status: 'completed', content: [{ type: 'text', text: 'a.txt' }] }),
      call({ status: 'error', error: { message: 'Denied' } }),
      { type: 'reasoning', text: 'Hmm' },
    ];
    save(1, 'assistant', { content });
    save(2, 'idle', { outcome: 'succeeded' });
    save(3, 'idle', { outcome: 'interrupted' });
    save(4, 'idle', { outcome: 'failed', error: { message: 'Overloaded' } });
    expect(read()).toMatchObject([
      { type: 'prompt', text: 'List them', time: iso(0) },
      { type: 'reply', text: 'Looking' },
      { type: 'tool', target: 'ls', output: 'a.txt', failed: false },
      { type: 'tool', output: 'Denied', failed: true },
      { type: 'notice', text: 'Interrupted' },
      { type: 'notice', text: 'Overloaded' },
    ]);
  });

  test('keeps a repeated turn whose hook comes after its reply, and a guest sees it then', () => {
    const { session, save, read } = withDatabase();
    for (const seq of [0, 2]) {
      const time = { created: session.tick() };
      save(seq, 'user', { text: 'go on', time });
      save(seq + 1, 'assistant', { content: [{ type: 'text', text: 'Done.' }], time });
      read();
      session.tick();
      session.hook('UserPromptSubmit', { prompt: 'go on' });
    }
    expect(read(1).map(textOf)).toEqual(['> go on', 'Done.', '> go on', 'Done.']);
  });

  test('is read in pieces, and can lose records', () => {
    const { database, save, read } = withDatabase();
    for (let seq = 0; seq < 500; seq++) save(seq, 'user', { text: `p${seq}` });
    expect(read()).toHaveLength(500);
    database.exec('DELETE FROM session_message WHERE seq >= 400');
    save(600, 'user', { text: 'later' });
    expect(read().slice(499).map(textOf)).toEqual(['> p499', '> later']);
  });
});
