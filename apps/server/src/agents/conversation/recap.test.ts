import { EntryLog } from '@roam/agents/adapter-api/entry-log';
import { expect, test } from 'vitest';
import { formatRecap } from './recap.ts';

const [EARLIER, SINCE, LATER] = ['09', '10', '11'].map((hour) => `2026-01-01T${hour}:00:00.000Z`);

const tool = (name: string, input: unknown, result: 'ok' | 'failed' | 'none' = 'ok') => {
  const log = new EntryLog();
  log.call({ id: '1', time: LATER }, name, input);
  if (result !== 'none') log.addToolResult('1', '', result === 'failed');
  return log.entries[0];
};
const reply = (text: string) => ({ type: 'reply', text });
const prompt = (kind: string, name = kind) => ({ type: 'prompt', text: 'Go on', sender: { kind, name } });

function recap(entries, fields = {}, more = {}) {
  const session = { state: 'idle', cwd: '/app', changedAt: LATER, inbox: {}, pullRequests: [], ...fields };
  return formatRecap({ session, since: SINCE, entries, source: 'transcript', changedFiles: [], ...more });
}

test('the recap gives the need, then the files, the commands and the last words', () => {
  const entries = [
    prompt('agent', 'lead'),
    reply('I will look.'),
    tool('Read', { file_path: '/app/read.ts' }),
    tool('Edit', { file_path: '/app/src/a.ts' }),
    tool('Bash', { command: 'npm test' }, 'failed'),
    tool('Edit', { file_path: '/app/src/a.ts' }),
    tool('Edit', { file_path: '/app/missing.ts' }, 'failed'),
    tool('Bash', { command: 'npm test' }),
    tool('Bash', { command: 'npm run lint' }, 'failed'),
    reply('## Done\nThe **tests** pass.'),
  ];
  const fields = { state: 'completed', readyForReview: true, changes: { files: 2, insertions: 9, deletions: 1 } };
  expect(recap(entries, fields, { changedFiles: ['/app/src/a.ts', '/app/lock.json'] }).split(' · ')).toEqual([
    'Needs review',
    'Changed src/a.ts, lock.json',
    'Ran `npm run lint` (failed), `npm test`',
    'Said “Done The tests pass.”',
    'Got 1 message from lead (agent)',
    '2 files +9 -1',
  ]);
});

const PATCH = '*** Begin Patch\n*** Update File: a.ts\n@@\n+*** Add File: no.ts\n*** End Patch';

test.each([
  ['Write', { file_path: '/app/a.ts', content: 'x' }, 'Changed a.ts'],
  ['NotebookEdit', { notebook_path: '/app/a.ipynb' }, 'Changed a.ipynb'],
  ['WriteFile', { file_path: 'a.ts' }, 'Changed a.ts'],
  ['edit', { filePath: 'a.ts' }, 'Changed a.ts'],
  ['create', { path: '/etc/a.conf' }, 'Changed a.conf'],
  ['apply_patch', PATCH, 'Changed a.ts'],
  ['apply_patch', { command: PATCH }, 'Changed a.ts'],
  ['exec_command', { cmd: 'ls' }, 'Ran `ls`'],
  ['run_shell_command', { command: 'ls' }, 'Ran `ls`'],
  ['mcp__roam__proc_run', { shellLine: 'ls' }, 'Ran `ls`'],
  ['Grep', { pattern: 'x' }, 'Used Grep'],
])('a call of %s is understood', (name, input, text) => {
  expect(recap([tool(name, input)])).toBe(text);
});

test('a call that waits for approval has not run', () => {
  const asking = { state: 'needs-input', summary: 'approve rm', prompt: { kind: 'permission' } };
  const [done, first, second] = [
    tool('Bash', { command: 'ls' }),
    ...['rm', 'cp'].map((command) => tool('Bash', { command }, 'none')),
  ];
  expect(recap([done, first, second], asking)).toBe('Needs you: approve rm · Ran `ls`');
  expect(recap([first, second], asking)).toBe('Needs you: approve rm');
  expect(recap([second, first], asking, { source: 'hooks' })).toBe('Needs you: approve rm · Ran `cp`');
});

test('an edit that waits for approval is named by its file', () => {
  const asking = {
    state: 'needs-input',
    summary: 'approve apply_patch',
    prompt: { kind: 'permission', format: 'diff' },
  };
  expect(recap([tool('apply_patch', PATCH, 'none')], asking)).toBe('Needs you: approve changing a.ts');
});

test('a failure, a dialog or a result is news even with no conversation, but only once', () => {
  const cases = [
    [{ state: 'failed', summary: 'No credit' }, 'Failed: No credit'],
    [{ state: 'needs-input', summary: 'May I?' }, 'Needs you: May I?'],
    [{ state: 'completed', summary: 'All done' }, 'All done'],
  ];
  for (const [fields, text] of cases) {
    expect(recap([], fields)).toBe(text);
    expect(recap([], { ...fields, changedAt: EARLIER })).toBeNull();
  }
  expect(recap([prompt('owner')], { state: 'working' })).toBeNull();
});

test('the recap is one bounded line with no control characters', () => {
  const nasty = `\x1b[2J\n${'x'.repeat(5000)}`;
  const calls = Array.from({ length: 500 }, (_, at) => [
    tool('Bash', { command: at + nasty }),
    tool('Write', { file_path: at + nasty }),
  ]);
  const text = recap([...calls.flat(), reply(nasty)]);
  expect(text).toMatch(/^Changed .* and 497 more · Ran .* and 498 more · Said /);
  expect(text).not.toMatch(/[\x00-\x1f]/);
  expect(text.length).toBeLessThan(450);
});
