import { expect, test } from 'vitest';
import { findSwapTarget, layOutList, pickGridSessions, rowsIn } from './layout.ts';

/** Builds sessions in the given order. Each session is a minute older than the previous one. */
const makeSessions = (all) =>
  Object.entries(all).map(([id, more], position) => ({
    ...{ id, position, state: 'completed', process: 'alive', readyForReview: false, pinned: false, pullRequests: [] },
    ...{ repo: null, cwd: '/home', group: null, coordinator: null },
    changedAt: new Date(1e12 - position * 60_000).toISOString(),
    ...more,
  }));

const view = (grouping = 'state', collapsed = []) => ({ grouping, collapsed });
const itemText = (item) =>
  ({ header: `# ${item.title}`, row: '>'.repeat(item.depth) + item.key, more: `${item.count} more` })[item.type];
const shown = (...args) => layOutList(...args).map(itemText);
const done = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`done${at + 1}`, {}]));

test('by state, sessions that need a person come first, and pinned sessions lead their header', () => {
  const sessions = makeSessions({
    failed: { state: 'failed' },
    sleeping: { process: 'sleeping' },
    waiting: { state: 'waiting' },
    busyAgain: { state: 'working', readyForReview: true },
    shell: { state: 'running', pinned: true },
    review: { readyForReview: true },
    asking: { state: 'needs-input', readyForReview: true },
  });
  expect(shown(sessions, view()).join(' ')).toBe(
    '# Needs input asking # Ready for review review # Working shell sleeping waiting busyAgain # Failed failed',
  );
});

test('an empty list has no headers', () => {
  expect(shown([], view())).toEqual([]);
});

test("by directory, a repository's worktrees share a header, and plain folders come last", () => {
  const sessions = makeSessions({ a: {}, b: { repo: 'shop', cwd: '/1' }, c: { repo: 'api' }, d: { repo: 'shop' } });
  expect(shown(sessions, view('directory'))).toEqual(['# api', 'c', '# shop', 'b', 'd', '# /home', 'a']);
});

const mixed = makeSessions({
  a: {},
  busy: { state: 'working' },
  asks: { state: 'needs-input' },
  pin: { pinned: true },
});

test('under any header, sessions that need input come right after pinned sessions', () => {
  expect(shown(mixed, view('directory'))).toEqual(['# /home', 'pin', 'asks', 'a', 'busy']);
});

test('the grid prefers pinned, asking and working sessions to finished ones', () => {
  expect(pickGridSessions(mixed, 3).map(({ id }) => id)).toEqual(['pin', 'busy', 'asks']);
});

test('by group, an agent is nested under its coordinator if both are in the group', () => {
  const member = (coordinator) => ({ group: 'team', coordinator });
  const sessions = makeSessions({ c: member('b'), alone: {}, d: member('alone'), b: member('a'), a: member(null) });
  expect(shown(sessions, view('group'))).toEqual(['# team', 'd', 'a', '>b', '>>c', '# No group', 'alone']);
});

test('old completed sessions fold, unless they failed, are pinned or have an open pull request', () => {
  const pull = (status) => ({ pullRequests: [{ status }] });
  const sessions = makeSessions({
    ...done(6),
    ...{ failed: { state: 'failed' }, draft: pull('draft'), merged: pull('merged'), pinned: { pinned: true } },
  });
  expect(shown(sessions, view()).join(' ')).toBe(
    '# Failed failed # Completed pinned done1 done2 done3 done4 done5 draft 2 more',
  );
  for (const exception of [{ unfolded: ['state:Completed'] }, { showsAll: true }])
    expect(rowsIn(layOutList(sessions, view(), exception))).toHaveLength(10);
});

test('a single old session does not fold', () => {
  expect(shown(makeSessions(done(6)), view()).at(-1)).toBe('done6');
});

test('the selected session stays in view, folded or collapsed', () => {
  const sessions = makeSessions(done(9));
  expect(shown(sessions, view(), { keepVisible: 'done9' }).slice(-2)).toEqual(['done9', '3 more']);
  const collapsed = view('state', ['state:Completed']);
  expect(shown(sessions, collapsed)).toEqual(['# Completed']);
  expect(shown(sessions, collapsed, { keepVisible: 'done2' })).toEqual(['# Completed', 'done2']);
  expect(shown(sessions, collapsed, { showsAll: true })).toHaveLength(10);
});

test('a row swaps only with rows of the same header, parent and rank', () => {
  const sessions = makeSessions({
    pin: { pinned: true },
    a: {},
    child: { coordinator: 'a' },
    b: {},
    far: { group: 'x' },
  });
  const items = layOutList(sessions, view('group'));
  const neighbours = (row) => [-1, 1].map((direction) => findSwapTarget(items, row, direction)?.key ?? '-').join(' ');
  expect(rowsIn(items).map((row) => `${row.key}: ${neighbours(row)}`)).toEqual([
    'far: - -',
    'pin: - -',
    'a: - b',
    'child: - -',
    'b: a -',
  ]);
});
