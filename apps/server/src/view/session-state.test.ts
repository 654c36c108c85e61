import { expect, test } from 'vitest';
import { resolveState } from './session-state.ts';

const ALIVE = { endedAt: null, exitCode: null, stopRequested: false, dormant: null };
const ENDED = { ...ALIVE, endedAt: '2030-01-01T12:00:00.000Z' };
const DIALOG = { id: 'dialog', kind: 'permission', text: 'May I?', options: [] };

const doing = (state, dialog = null) => ({ activity: { state, summary: 'On screen', dialog } });
const ended = (fields) => ({ record: { ...ENDED, ...fields }, activity: undefined });
const goAhead = { id: 'ask', text: 'Deploy?', asker: { kind: 'agent' } };
const usageLimit = { agent: 'claude', text: 'Limit reached', resetsAt: '' };

const RESTING_AGENT = {
  record: ALIVE,
  agent: 'dispatched',
  ...doing('completed'),
  last: { state: 'completed', summary: 'Last words' },
  isSettingUp: false,
  hasUndeliveredNotice: false,
  awaitedProcesses: [],
};

test.for([
  ['a go-ahead question', { goAhead }, 'needs-input', 'Go-ahead? Deploy?'],
  ['a go-ahead question and a usage limit', { goAhead, usageLimit }, 'needs-input', 'Go-ahead? Deploy?'],
  ['a go-ahead question and a dialog', { goAhead, ...doing('needs-input', DIALOG) }, 'needs-input', 'On screen'],
  ['a go-ahead question after a stop', { goAhead, ...ended({ stopRequested: true }) }, 'stopped', 'Last words'],
  ['a usage limit', { usageLimit, ...doing('failed') }, 'waiting', 'Limit reached'],
  ['a notice on its way', { hasUndeliveredNotice: true }, 'waiting', 'On screen'],
  ['a notice during a turn', { hasUndeliveredNotice: true, ...doing('working') }, 'working', 'On screen'],
  ['processes that run', { awaitedProcesses: ['tests', 'lint'] }, 'waiting', 'Waiting for tests, lint'],
  ['a process after a failed turn', { awaitedProcesses: ['tests'], ...doing('failed') }, 'failed', 'On screen'],
  [
    'a process in an idle stop',
    { awaitedProcesses: ['tests'], ...ended({ dormant: 'idle' }) },
    'waiting',
    'Waiting for tests',
  ],
  ['a process after an exit', { awaitedProcesses: ['tests'], ...ended({ exitCode: 0 }) }, 'completed', 'Last words'],
  ['a place in the queue', ended({ dormant: 'queued' }), 'waiting', 'Queued until fewer agents are working'],
  ['a reboot', ended({ dormant: 'reboot' }), 'waiting', 'Resumes soon, after a reboot'],
  ['an idle stop', ended({ dormant: 'idle', stopRequested: true, exitCode: 143 }), 'completed', 'Last words'],
  ['a stop', ended({ stopRequested: true, exitCode: 143 }), 'stopped', 'Last words'],
  ['a crash', ended({ exitCode: 3 }), 'failed', 'It exited with code 3; its screen may say more'],
  [
    'a failed set-up',
    { isSettingUp: true, ...ended({ exitCode: 7 }) },
    'failed',
    'Worktree set-up failed; the terminal shows why',
  ],
  ['no observation yet', { activity: undefined }, 'running', 'Starting'],
  ['nothing else to wait for', {}, 'completed', 'On screen'],
])('the state of an agent with %s', ([, facts, state, summary]) => {
  expect(resolveState({ ...RESTING_AGENT, ...facts })).toMatchObject({ state, summary });
});

test.for([
  [{ goAhead }, /go-ahead question/],
  [{ usageLimit }, /^claude has reached a usage limit/],
  [{ hasUndeliveredNotice: true }, /message from roam/],
  [{ awaitedProcesses: ['tests'] }, /background process/],
])("a state that overrules the agent's own has a reason, with %j", ([facts, reason]) => {
  expect(resolveState({ ...RESTING_AGENT, ...facts }).reason).toMatch(reason);
});

test("an agent's own dialog is answered before its go-ahead question", () => {
  expect(resolveState({ ...RESTING_AGENT, goAhead, ...doing('needs-input', DIALOG) }).prompt).toBe(DIALOG);
  expect(resolveState({ ...RESTING_AGENT, goAhead }).prompt).toMatchObject({ id: 'ask', ask: true });
});
