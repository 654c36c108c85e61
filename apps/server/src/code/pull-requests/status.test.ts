import { expect, test } from 'vitest';
import { resolvePullStatus } from './status.ts';

const checks = (state) => ({ commits: [{ commit: { statusCheckRollup: state && { state } } }] });
const OPEN = {
  state: 'OPEN',
  isDraft: false,
  mergeable: 'MERGEABLE',
  mergeStateStatus: 'CLEAN',
  reviewDecision: null,
  ...checks(null),
};

test.each([
  [{}, 'ready'],
  [{ mergeStateStatus: 'HAS_HOOKS' }, 'ready'],
  [{ mergeable: 'UNKNOWN', mergeStateStatus: 'UNKNOWN' }, 'waiting'],
  [{ mergeable: 'UNKNOWN', ...checks('SUCCESS') }, 'waiting'],
  [{ mergeStateStatus: 'UNKNOWN' }, 'waiting'],
  [{ mergeStateStatus: 'UNSTABLE' }, 'waiting'],
  [{ mergeStateStatus: 'A_FUTURE_STATE' }, 'waiting'],
  [{ mergeable: 'UNKNOWN', mergeStateStatus: 'DIRTY' }, 'failing'],
  [{ ...checks('SUCCESS'), reviewDecision: 'APPROVED' }, 'ready'],
  [checks('EXPECTED'), 'waiting'],
  [{ reviewDecision: 'REVIEW_REQUIRED' }, 'waiting'],
  [{ mergeStateStatus: 'BEHIND' }, 'waiting'],
  [{ mergeStateStatus: 'BLOCKED' }, 'waiting'],
  [{ ...checks('ERROR'), reviewDecision: 'REVIEW_REQUIRED' }, 'failing'],
  [{ ...checks('PENDING'), mergeable: 'CONFLICTING' }, 'failing'],
  [{ ...checks('FAILURE'), isDraft: true }, 'draft'],
  [{ state: 'CLOSED', isDraft: true }, 'closed'],
  [{ ...checks('FAILURE'), state: 'MERGED' }, 'merged'],
])('%j is %s', (facts, status) => {
  expect(resolvePullStatus({ ...OPEN, ...facts }).status).toBe(status);
});
