import { describe, expect, test } from 'vitest';
import { detect, hookFrom, KEY, RULE, read, status, title } from '../../../../test/support/agent-evidence.ts';
import { resolveProfile } from '../profiles.ts';

describe('Claude Code', () => {
  const hook = hookFrom('claude');
  const box = (text = '▮«Try "fix it"»') => [RULE, `❯ ${text}`, RULE];
  const turn = [status('idle'), hook('UserPromptSubmit', { prompt: 'Go' }), status('working')];
  const dialog = [RULE, ' Bash command', '   1. a list in the command', ' Proceed?', ' ❯ 1. Yes', '   2. No'];

  test.each([
    ['no signals yet', [], [''], 'running'],
    ['a turn whose reply looks like a menu', turn, ['● Shall I?', '  1. Yes', '  2. No', ...box()], 'working'],
    ['an idle status, and then a late hook', [...turn, KEY, status('idle'), hook('PostToolUse')], box(), 'idle'],
    ['an interruption, which runs no hook', [...turn, KEY, status('idle')], box(), 'idle'],
    ['the stop hook, and then a done status', [...turn, hook('Stop'), status('done')], box(), 'completed'],
    ['a done status, and then the stop hook', [...turn, status('done'), hook('Stop')], box(), 'completed'],
    [
      'a status that names a background shell',
      [...turn, status('working', '1 shell still running')],
      box(),
      'completed',
    ],
    [
      'a stop hook that lists a background task',
      [...turn, hook('Stop', { background_tasks: [1], last_assistant_message: 'Ok' })],
      box(),
      'completed',
    ],
    ['an error', [...turn, status('error', 'API Error: 400')], box(), 'failed'],
    ['a dialog', [...turn, status('blocked:kind=permission')], dialog, 'needs-input'],
    ['hooks alone, at a dialog', [hook('UserPromptSubmit'), hook('PermissionRequest')], dialog, 'needs-input'],
    ['hooks alone, after a denial', [hook('UserPromptSubmit'), hook('PermissionRequest')], box(), 'idle'],
    ['a sign-in screen', [], ['Paste code here if prompted >▮'], 'needs-input'],
    ['broken reports', [status('nonsense'), { type: 'hook', payload: '{' }, ...turn], box(), 'working'],
  ])('detects the state after %s', (_, events, rows, state) => {
    expect(detect('claude', events, rows).state).toBe(state);
  });

  test('only the hint under the input box keeps a stale status from being corrected, and not a reply', () => {
    const correction = (footer) =>
      detect('claude', [...turn, hook('Stop')], ['● Press Ctrl+C to interrupt it.', ...box(), footer]).fallback;
    expect(correction('  manual mode on').state.reason).toContain('The sources disagree');
    expect(correction('  manual mode on · esc to interrupt')).toBeUndefined();
  });

  const boxOn = (rows) => detect('claude', [status('idle')], rows).box;

  test('a dim hint is not a draft', () => {
    expect(boxOn(box()).draft).toBe('');
  });

  test('a draft can have several lines', () => {
    expect(boxOn([RULE, '❯ one', '  two▮', RULE]).draft).toBe('one\n  two');
  });

  test('an earlier prompt is not the input box', () => {
    expect(boxOn([RULE, '❯ an earlier prompt', RULE, 'Output▮'])).toBeUndefined();
  });

  test("a dialog's id changes with the next dialog, and not when the selection moves", () => {
    const asks = [...turn, status('blocked:kind=permission')];
    const first = detect('claude', asks, dialog).dialog;
    expect(first).toMatchObject({ kind: 'permission', options: ['Yes', 'No'] });
    expect(detect('claude', asks, [...dialog.slice(0, -2), '   1. Yes', ' ❯ 2. No']).dialog).toEqual(first);
    expect(detect('claude', [...asks, status('working'), asks.at(-1)], dialog).dialog.id).not.toBe(first.id);
  });

  test('a notice with no menu is a set-up dialog, and not a request to run the last tool', () => {
    const tool = hook('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'ls' } });
    const events = [...turn, tool, status('blocked:kind=permission', 'dialog open')];
    const { dialog, words } = detect('claude', events, [RULE, ' A notice', ' * * *', ' Enter to stay']);
    expect(dialog).toEqual({
      id: expect.any(String),
      kind: 'setup',
      text: 'A notice\nEnter to stay',
      options: [],
      needsKeys: true,
    });
    expect(words).toBeUndefined();
  });

  test('a request for permission keeps a line that has only symbols', () => {
    const rows = dialog.toSpliced(2, 0, '   > /*');
    expect(detect('claude', [...turn, status('blocked:kind=permission')], rows).dialog.text).toContain('> /*');
  });

  test('text about a usage limit counts in an error, and not in a reply', () => {
    const words = "You've hit your session limit · resets 3pm";
    expect(detect('claude', [...turn, status('error', words)], box()).usageLimit).toBe(words);
    expect(detect('claude', [...turn, status('done', words)], box()).usageLimit).toBeUndefined();
  });

  test('the conversation changes with /clear, and not when a tool runs another copy of the agent', () => {
    const after = (...events) => read(resolveProfile('claude'), [...turn, ...events]).evidence.conversation.current.id;
    expect(after(hook('PreToolUse'), hook('SessionStart', { session_id: 'two' }))).toBe('one');
    expect(after(status('done'), hook('SessionStart', { session_id: 'two' }))).toBe('two');
  });
});

test('Gemini keeps its conversation when it falls back to another model, and gets a new one from /clear', () => {
  const hook = (name, id, savedAs) =>
    hookFrom('gemini')(name, { session_id: id, transcript_path: `/chats/session-2026-01-01T10-00-${savedAs}.jsonl` });
  const after = (...events) => read(resolveProfile('gemini'), events).evidence.conversation.current;
  const fallback = [hook('BeforeAgent', 'aaaaaaaa-1', 'aaaaaaaa'), hook('AfterAgent', 'bbbbbbbb-2', 'aaaaaaaa')];
  expect(after(...fallback)).toEqual({ id: 'aaaaaaaa-1', isStarted: true });
  expect(after(...fallback, hook('SessionStart', 'cccccccc-3', 'cccccccc')).id).toBe('cccccccc-3');
});

describe('Codex', () => {
  test('a dialog at start-up is a set-up screen until it is cleared', () => {
    const asks = status('blocked:kind=permission:id=startup');
    expect(detect('codex', [asks], ['Trust this folder?', '› 1. Yes', '  2. No']).dialog.kind).toBe('setup');
    expect(detect('codex', [asks, status('clear:id=startup'), status('idle')], ['› ▮«Ask»'])).toMatchObject({
      state: 'idle',
      box: { draft: '' },
    });
  });

  // A prompt that is typed into that box runs late, after its receipt has become `unconfirmed`.
  test('the box that is drawn before the first status report gets no prompt', () => {
    expect(detect('codex', [], ['› ▮«Ask»']).state).toBe('running');
    expect(detect('codex', [status('idle')], ['› ▮«Ask»']).state).toBe('idle');
  });

  test('a conversation that another process has open needs input, though Codex reports that it is idle', () => {
    const notice = [
      '  🔒  This conversation is open in another app',
      '      Close it there and press R to continue here.',
    ];
    expect(detect('codex', [status('idle')], ['• Reply', ...notice, '   r retry   f fork'])).toMatchObject({
      state: 'needs-input',
      dialog: { kind: 'setup', options: ['Retry', 'Fork'] },
    });
    expect(detect('codex', [status('idle')], ['• It said:', ...notice, '› ▮«Ask»']).state).toBe('idle');
  });

  test('a menu is not mistaken for the input box, though both have the same marker', () => {
    expect(detect('codex', [], ['Welcome to Codex', '› 1. Sign in', '  2. Use a key'])).toMatchObject({
      state: 'needs-input',
      dialog: { kind: 'setup', options: ['Sign in', 'Use a key'] },
    });
  });
});

test("OpenCode's notice of an earlier refusal does not make a later turn refused, though its hooks are late", () => {
  const refusalWith = (draft) =>
    detect(
      'opencode',
      [status('idle'), KEY, status('working'), status('idle')],
      ['  ┃  Failed to send prompt  x  ┃', '', '  ┃', `  ┃  ${draft}▮`, '  ┃', '  ┃  Build', `  ╹${'▀'.repeat(40)}`],
    ).refusal;
  expect([refusalWith('My secret'), refusalWith('')]).toEqual(['Failed to send prompt', undefined]);
});

describe('Gemini CLI', () => {
  const hook = hookFrom('gemini');
  const [ready, working, blocked] = ['◇  Ready (x)', '✦  Working… (x)', '✋  Action Required (x)'].map(title);
  const box = ['▄▄▄▄', ' > ▮  Type your message or @path/to/file', '▀▀▀▀'];
  const turn = [ready, hook('BeforeAgent'), working];

  test.each([
    [
      '"Ready" over a trust dialog',
      [ready, hook('SessionStart')],
      ['│ Trust?   │', '│ ● 1. Yes │', '│   2. No  │'],
      'needs-input',
    ],
    ['"Ready" before the input box is drawn', [ready], [''], 'running'],
    ['the end of a turn', [...turn, hook('AfterAgent', { prompt_response: 'Hi' }), ready], box, 'completed'],
    ['the end of a turn, with no hooks', [ready, working, ready], [' > Go', '✦ Hi', '', ...box], 'completed'],
    [
      'an error',
      [...turn, hook('AfterAgent', { prompt_response: '[no response text]' }), ready],
      ['✕ Broke', '', ...box],
      'failed',
    ],
    ['a denial', [...turn, blocked, ready], box, 'idle'],
    ['Esc', [...turn, ready], box, 'idle'],
  ])('detects the state after %s', (_, events, rows, state) => {
    expect(detect('gemini', events, rows).state).toBe(state);
  });

  test('a resumed agent is not ready until it has drawn its conversation', () => {
    expect(detect('gemini', [ready], ['? for shortcuts', ...box], true).state).toBe('running');
    expect(detect('gemini', [ready], ['✦ Earlier', '? for shortcuts', ...box], true).state).toBe('idle');
  });

  const queued = ['', '  Queued (press ↑ to edit):', '    Say hello', '', ...box];

  test('an agent that has queued a prompt is still starting', () => {
    expect(detect('gemini', [ready], queued)).toMatchObject({ state: 'running', hasQueuedPrompt: true });
  });

  test('the moment between the queue and its turn is not taken for idleness', () => {
    expect(detect('gemini', [ready], box)).toMatchObject({ state: 'idle', isTentative: true });
  });

  test('the end of a turn is tentative while the next prompt is queued', () => {
    const events = [...turn, hook('AfterAgent', { prompt_response: 'Hi' }), ready];
    expect(detect('gemini', events, queued)).toMatchObject({ state: 'completed', isTentative: true });
    expect(detect('gemini', events, box).isTentative).toBe(false);
  });
});

test('Copilot CLI is still working while it cancels a turn, and while a hint covers its status', () => {
  const hook = hookFrom('copilot');
  const stateWith = (footer) => detect('copilot', [hook('UserPromptSubmit')], ['╻▄▄▄▄', '┃ ▮', '╹▀▀▀▀', footer]).state;
  expect(stateWith(' ctrl+c again to exit')).toBe('working');
  expect([stateWith(' ● Cancelling'), stateWith(' Interactive · Manual Approval')]).toEqual(['working', 'idle']);
});

test('an agent in a shell is recognised from its first report until it clears its status', () => {
  const events = [title('vim'), status('idle:app=codex'), status('clear'), title('◇  Ready (x)')];
  const names = events.map((_, index) => read(undefined, events.slice(0, index + 1)).profile?.name);
  expect(names).toEqual([undefined, 'codex', undefined, 'gemini']);
});

test('a request for permission that quotes a usage limit is not a usage limit', () => {
  const quote = 'grep "usage limit" docs';
  const results = [
    detect('mine', [status('working'), status('blocked:kind=permission', quote)], ['']),
    detect('gemini', ['✦  Working', '✋  Action Required'].map(title), [quote, '● 1. Allow once', '  2. No']),
  ];
  for (const { dialog, usageLimit } of results) expect([dialog.kind, usageLimit]).toEqual(['permission', undefined]);
});

test('a conversation counts as started even if the hook for its prompt was lost', () => {
  const isStarted = (hooks, event) =>
    read(resolveProfile('mine', { hooks }), [hookFrom(hooks)('SessionStart'), event]).evidence.conversation.current
      .isStarted;
  expect(isStarted('claude', status('idle'))).toBe(false);
  expect(isStarted('claude', hookFrom('claude')('Stop'))).toBe(true);
  expect(isStarted('own', status('working'))).toBe(true);
});
