import { expect, test } from 'vitest';
import { standingOf } from './status.ts';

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
  [{ mergeable: 'UNKNOWN', mergeStateStatus: 'UNKNOWN' }, 'ready'],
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
  expect(standingOf({ ...OPEN, ...facts }).status).toBe(status);
});
