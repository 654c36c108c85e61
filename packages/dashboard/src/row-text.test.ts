import { expect, test } from 'vitest';
import { stepsFor } from './landing.ts';
import { pullRequestBadge } from './pull-requests.ts';
import { processStatusText, stateLabel } from './row-text.ts';

const pulls = (...statuses) =>
  statuses.map((status, at) => ({ status, number: at + 1, url: `/${at + 1}`, detail: status, source: 'branch' }));

test('a pull request has the colour of its status', () => {
  const tones = pulls('waiting', 'failing', 'ready', 'merged', 'draft', 'closed').map(
    (pull) => pullRequestBadge([pull]).tone,
  );
  expect(tones).toEqual(['yellow', 'yellow', 'green', 'purple', 'grey', 'grey']);
  expect(pullRequestBadge([])).toBeUndefined();
});

test('several pull requests are counted, and link to the most urgent', () => {
  expect(pullRequestBadge(pulls('merged', 'failing', 'ready'))).toMatchObject({
    tone: 'yellow',
    label: '3 PRs',
    url: '/2',
  });
  expect(pullRequestBadge(pulls('merged', 'closed'))).toMatchObject({ tone: 'purple', url: '/1' });
});

test('a sleeping session shows its number of runs and a countdown', () => {
  const sleeping = (seconds) => ({
    ...{ state: 'completed', process: 'sleeping' },
    schedule: { runs: 3, nextRunAt: new Date(seconds * 1000).toISOString() },
  });
  expect(stateLabel(sleeping(1))).toBe('Sleeping');
  expect([-5, 59, 61, 7200, 259_200].map((seconds) => processStatusText(sleeping(seconds), 0))).toEqual(
    ['now', 'in 59s', 'in 2m', 'in 2h', 'in 3d'].map((when) => `3 runs · ${when}`),
  );
});

test('a failed session shows its exit code', () => {
  expect(processStatusText({ state: 'failed', process: 'exited', exitCode: 2 }, 0)).toBe('exited 2');
});

test.each([
  [{ files: 0, commits: 0, uncommitted: 0 }, [], []],
  [{ files: 1, commits: 0, uncommitted: 1 }, [], ['commit']],
  [{ files: 2, commits: 1, uncommitted: 1 }, [], ['commit', 'push', 'pull-request']],
  [{ files: 1, commits: 1, uncommitted: 0 }, ['closed'], ['push', 'pull-request', 'merge']],
  [{ files: 1, commits: 1, uncommitted: 0 }, ['failing'], ['push', 'fix', 'merge']],
])('with %j and pull requests %j, the steps are %j', (changes, statuses, steps) => {
  expect(
    stepsFor({ worktree: { canPush: true, canOpenPullRequest: true }, changes, pullRequests: pulls(...statuses) }),
  ).toEqual(steps);
});
