import { expect, test } from 'vitest';
import { layOutColumns } from './row-line.tsx';

const session = {
  name: 'fix-flaky-login-test',
  process: 'alive',
  pullRequests: [],
  repo: 'shop',
  worktree: { branch: 'roam/fix-flaky-login-test' },
};

test.each([
  [120, true, 'shop · roam/fix-flaky-login-test'],
  [100, false, 'shop · roam/fix-flaky-login-test'],
  [80, false, 'shop'],
  [64, false, ''],
])('%i columns leave room for the summary', (cols, hasState, place) => {
  const { state, summary, formatPlace } = layOutColumns([{ session, depth: 0 }], cols, 0);
  expect([state > 0, formatPlace(session)]).toEqual([hasState, place]);
  expect(summary).toBeGreaterThanOrEqual(30);
});
