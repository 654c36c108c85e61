import { describe, expect, test } from 'vitest';
import { detect, hookFrom, KEY, RULE, status, title } from '../../../../test/support/agent-evidence.ts';

const ASKS = status('blocked:kind=permission');
const YES_OR_NO = [' Do you want to proceed?', ' ❯ 1. Yes', '   2. No'];

describe('Claude Code', () => {
  const hook = hookFrom('claude');
  const turn = [status('idle'), hook('UserPromptSubmit', { prompt: 'Go' }), status('working')];
  const call = (tool_use_id, tool_name, tool_input) => [
    hook('PreToolUse', { tool_use_id, tool_name, tool_input }),
    hook('PermissionRequest', { tool_name, tool_input }),
  ];

  test('of two calls that wait together, the one on the screen is named', () => {
    const events = [
      ...turn,
      ...call('a', 'Bash', { command: 'touch one' }),
      ...call('b', 'Bash', { command: 'rm two' }),
    ];
    const wordsAt = (command) =>
      detect('claude', [...events, ASKS], [RULE, ' Bash command', ` ${command}`, ...YES_OR_NO]).words;
    expect([wordsAt('touch one'), wordsAt('rm two')]).toEqual(['approve Bash: touch one', 'approve Bash: rm two']);
  });

  test("neither of two edits is shown as the dialog's diff if the screen cannot tell them apart", () => {
    const edit = (id, new_string) => call(id, 'Edit', { file_path: '/a/x.ts', old_string: 'old', new_string });
    const events = [...turn, ...edit('a', 'harmless'), ...edit('b', 'harmful'), ASKS];
    const { dialog } = detect('claude', events, [RULE, ' Edit file x.ts', ...YES_OR_NO]);
    expect(dialog.format).toBeUndefined();
    expect(dialog.text).not.toContain('harm');
    expect(detect('claude', events, [RULE, ' Edit file x.ts', ' 1 +harmful', ...YES_OR_NO]).dialog).toMatchObject({
      format: 'diff',
      text: expect.stringContaining('-old\n+harmful'),
    });
  });

  test("the unchanged rows around one edit do not make the dialog show another edit's diff", () => {
    const edit = (id, old_string, new_string) => call(id, 'Edit', { file_path: '/a/x.ini', old_string, new_string });
    const retries = edit('a', 'name = the service\nretries = 3', 'name = the service\nretries = 5');
    const verify = edit('b', 'verify = true', 'verify = false');
    const rows = [RULE, ' Edit file x.ini', ' 1  name = the service', ' 2  retries = 3', ' 3 -verify = true'];
    const textWith = (...calls) =>
      detect('claude', [...turn, ...calls, ASKS], [...rows, ' 3 +verify = false', ...YES_OR_NO]).dialog.text;
    expect(textWith(...retries, ...verify)).toContain('@@\n-verify = true\n+verify = false');
    expect(textWith(...retries)).toContain('3 +verify = false');
    expect(textWith(...retries)).not.toContain('retries = 5');
  });

  test('a command is not taken for an edit of a file that it names', () => {
    const file_path = '/work/app/src/main.ts';
    const edit = call('a', 'Edit', { file_path, old_string: 'm', new_string: 'command' });
    const events = [...turn, ...edit, ...call('b', 'Bash', { command: `rm ${file_path}` }), ASKS];
    const rows = [RULE, ' Bash command', ` rm ${file_path}`, ...YES_OR_NO];
    expect(detect('claude', events, rows).words).toBe(`approve Bash: rm ${file_path}`);
  });

  test("a subagent's call still waits after another subagent has gone on", () => {
    const by = (agent_id, name, tool_name, tool_input) => hook(name, { agent_id, tool_name, tool_input });
    const events = [
      ...turn,
      by('a', 'PermissionRequest', 'Bash', { command: 'npm test' }),
      by('b', 'PermissionRequest', 'Bash', { command: 'rm -rf data' }),
      ...[ASKS, KEY, by('a', 'PreToolUse', 'Read', { file_path: '/a/README.md' })],
    ];
    expect(detect('claude', events, [RULE, ' rm -rf data', ...YES_OR_NO]).words).toBe('approve Bash: rm -rf data');
  });

  test("a plan's approval is not taken for its field for feedback, when that field is off the screen", () => {
    const rows = [RULE, ' Proceed?', ' ❯ 1. Yes, and use auto mode', ' ↓ 2. Yes, manually approve edits'];
    expect(detect('claude', [...turn, ASKS], rows).dialog.textOption).toBe(3);
  });

  test('a list that quotes the words of a usage limit is not a usage limit', () => {
    const rows = [RULE, ' Rewind', ' ❯ 1. Fix the "usage limit reached" banner', '   2. Current'];
    const quoting = [RULE, ' Rewind', ' Fix the "usage limit reached" banner', ...YES_OR_NO];
    for (const screen of [rows, quoting]) {
      const { dialog, usageLimit } = detect('claude', [...turn, status('done')], screen);
      expect([dialog.kind, usageLimit]).toEqual(['setup', undefined]);
    }
  });

  test('a request to run a background process names the command', () => {
    const events = [...turn, ...call('a', 'mcp__roam__proc_run', { name: 'dev', command: 'npm run dev' }), ASKS];
    expect(detect('claude', events, [RULE, ' Tool use', ...YES_OR_NO]).words).toMatch(/^approve .*npm run dev/);
  });

  test('a call that has ended is not what the next dialog is about', () => {
    const first = { tool_use_id: 'a', tool_name: 'Bash', tool_input: { command: 'ls' } };
    const events = [
      ...[...turn, ...call('a', 'Bash', first.tool_input), ASKS, KEY, status('working'), hook('PostToolUse', first)],
      ...[...call('b', 'Bash', { command: 'rm -r build' }), ASKS],
    ];
    expect(detect('claude', events, [RULE, ...YES_OR_NO]).words).toBe('approve Bash: rm -r build');
  });

  test('the checklist of MCP servers at start-up has its ticks', () => {
    const rows = [RULE, '  2 new MCP servers found in this project', '', '  ❯ [✔] alpha', '    [ ] beta'];
    expect(detect('claude', [], [...rows, '       Enable selected']).dialog).toMatchObject({
      kind: 'setup',
      options: ['alpha', 'beta'],
      ticked: [1],
    });
  });
});

test("while Gemini CLI redraws a dialog, its list of tips is not taken for the dialog's options", () => {
  const events = ['✦  Working', '✋  Action Required'].map(title);
  const rows = ['Tips for getting started:', '1. Create GEMINI.md files', '2. /help for more information'];
  expect(detect('gemini', events, rows)).toMatchObject({ isTentative: true, dialog: { options: [] } });
});

test.each([[' > 1. No backups', ' > 2. Skip tests'], [' Ready to submit'], [' Your answer:']])(
  "a command that contains %j does not change the options of pi's dialog",
  (...quoted) => {
    const rows = [RULE, '', ' Allow bash?', ' cat <<END', ...quoted, ' END', '', ' → Yes', '   No', '', RULE];
    expect(detect('pi', [status('working'), ASKS], rows).dialog).toMatchObject({
      kind: 'permission',
      options: ['Yes', 'No'],
    });
  },
);

describe('Codex', () => {
  const hook = hookFrom('codex');
  const options = [
    { label: 'Red', description: 'Warm' },
    { label: 'Blue', description: 'Cold' },
  ];
  const tool_input = { questions: [{ id: 'colour', header: 'Colour', question: 'Which colour?', options }] };
  const asks = hook('PreToolUse', { tool_name: 'request_user_input', tool_input });

  test.each([
    ['with its hook', [asks]],
    ['without hooks', []],
  ])('a question keeps its id while its countdown runs, %s', (_, hooks) => {
    const dialogAt = (countdown) =>
      detect(
        'codex',
        [status('working'), ...hooks, status('blocked:kind=question')],
        [
          `  Question 1/1 (1 unanswered)${countdown}`,
          '  Which colour?',
          '',
          '  › 1. Red                Warm',
          '    2. Blue               Cold',
          '    3. None of the above  Optionally, add details in notes (tab)',
        ],
      ).dialog;
    const { id, kind } = dialogAt('');
    expect(kind).toBe('question');
    for (const countdown of [' · auto-resolves in 1m 00s', ' · auto-resolves in 9s', ' · auto-resolv'])
      expect(dialogAt(countdown).id).toBe(id);
  });
});
