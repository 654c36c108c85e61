import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { jobs, Session, textOf, turns, withTurns } from '../../../../../test/support/stored-conversation.ts';
import { readStoreVersion, START_CURSOR } from './read.ts';
import { CONVERSATION_FILE, storeStamp } from './store.ts';

describe('pages', () => {
  test('go back from the end, and open at an entry', () => {
    const session = withTurns(5);
    const last = session.page({ limit: 4 });
    expect(last).toMatchObject({ hasEarlier: true, hasLater: false });
    expect(session.lines({ limit: 4, before: last.entries[0].position })).toEqual(turns(2, 3));
    const middle = session.page({ limit: 4, around: last.entries[0].position - 2 });
    expect(middle).toMatchObject({ hasEarlier: true, hasLater: true });
    expect(middle.entries.map(textOf)).toEqual(turns(2, 3));
    expect(session.update(middle.cursor, { limit: 0 })).toMatchObject({ entries: [], hasLater: true });
    expect(session.update(middle.cursor).entries.map(textOf)).toEqual(turns(4, 5));
    expect(session.update(START_CURSOR, { last: 2 }).entries.map(textOf)).toEqual(turns(5));
  });

  test('start over when a damaged store has been replaced', () => {
    const session = withTurns(2);
    const { cursor } = session.page();
    writeFileSync(join(session.home, CONVERSATION_FILE), 'x'.repeat(5000));
    const update = session.update(cursor);
    expect([update.isReset, update.entries.map(textOf)]).toEqual([true, turns(1, 2)]);
    expect(existsSync(join(session.home, `${CONVERSATION_FILE}.damaged`))).toBe(true);
  });

  test('change nothing in the file, and a change says where it is', () => {
    const session = withTurns(2);
    const [stamp, version] = [storeStamp(session.home), readStoreVersion(session.home)];
    session.page();
    expect(storeStamp(session.home)).toBe(stamp);
    session.turn('p3', 'r3');
    session.catchUp();
    expect(readStoreVersion(session.home, version)).toMatchObject({ firstChange: 5, lastPosition: 6 });
  });

  test('of a removed session create no folder', () => {
    const session = new Session();
    rmSync(session.home, { recursive: true });
    expect(jobs.storeConversation({ folder: session.folder })).toBeUndefined();
    expect(existsSync(dirname(session.folder))).toBe(false);
  });
});
