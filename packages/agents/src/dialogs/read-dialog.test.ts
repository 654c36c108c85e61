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
