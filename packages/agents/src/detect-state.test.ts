import { describe, expect, test } from 'vitest';
import { detectState } from './detect-state.ts';
import { EventReader } from './event-reader.ts';
import { allProfiles, resolveProfile } from './profiles.ts';

const RULE = '─'.repeat(40);
const base64 = (text) => Buffer.from(text).toString('base64');
const status = (state, message) => ({
  type: 'status',
  report: `state=${state}${message ? `:msg=${base64(message)}` : ''}`,
});
const title = (text) => ({ type: 'title', title: text });
const hookOf = (source) => (name, fields) => ({
  type: 'hook',
  payload: JSON.stringify({ roam_source: source, hook_event_name: name, session_id: 'one', ...fields }),
});

/** `▮` is the cursor, and text in «» is dim. */
function screenOf(rows) {
  const y = rows.findIndex((row) => row.includes('▮'));
  const plain = (row) => row.replace(/[«»▮]/g, '').trimEnd();
  return {
    lines: rows.map(plain),
    solid: rows.map((row) => plain(row.replace(/«(.*?)»/g, (_, dim) => ' '.repeat(dim.length)))),
    cursor: y < 0 ? { x: 0, y: rows.length - 1 } : { x: rows[y].replace(/[«»]/g, '').indexOf('▮'), y },
    showsCursor: y >= 0,
  };
}

function read(profile, events) {
  const reader = new EventReader(profile, () => allProfiles({}));
  for (const [index, event] of [{ type: 'start', run: 1 }, ...events].entries())
    reader.take({ ...event, number: index + 1, offset: 0, time: index });
  return reader;
}

function verdictOf(name, events, rows, isResumed) {
  const profile = resolveProfile(name);
  return detectState(profile, read(profile, events).evidence, screenOf(rows), isResumed);
}

describe('Claude Code', () => {
  const hook = hookOf('claude');
  const box = (text = '▮«Try "fix it"»') => [RULE, `❯ ${text}`, RULE];
  const turn = [status('idle'), hook('UserPromptSubmit', { prompt: 'Go' }), status('working')];
  const dialog = [RULE, ' Bash command', '   1. a list in the command', ' Proceed?', ' ❯ 1. Yes', '   2. No'];

  test.each([
    ['nothing yet', [], [''], 'running'],
    ['a turn, whatever its prose asks', turn, ['● Shall I?', '  1. Yes', '  2. No', ...box()], 'working'],
    ['a status outranks a later hook', [...turn, status('idle'), hook('PostToolUse')], box(), 'idle'],
    ['Esc, which runs no hook', [...turn, status('idle')], box(), 'idle'],
    ['an end, hook first', [...turn, hook('Stop'), status('done')], box(), 'completed'],
    ['an end, status first', [...turn, status('done'), hook('Stop')], box(), 'completed'],
    ['an end with a shell left running', [...turn, status('working', '1 shell still running')], box(), 'completed'],
    [
      'the same, told by a hook',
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
  ])('%s', (_, events, rows, state) => {
    expect(verdictOf('claude', events, rows).state).toBe(state);
  });

  test('a dim hint is no draft, and an earlier prompt is no box', () => {
    const boxOn = (rows) => verdictOf('claude', [status('idle')], rows).box;
    expect(boxOn(box()).draft).toBe('');
    expect(boxOn([RULE, '❯ one', '  two▮', RULE]).draft).toBe('one\n  two');
    expect(boxOn([RULE, '❯ an earlier prompt', RULE, 'Output▮'])).toBeUndefined();
  });

  test('a dialog keeps its id while its selection moves, and the next has another', () => {
    const asks = [...turn, status('blocked:kind=permission')];
    const first = verdictOf('claude', asks, dialog).dialog;
    expect(first).toMatchObject({ kind: 'permission', options: ['Yes', 'No'] });
    expect(verdictOf('claude', asks, [...dialog.slice(0, -2), '   1. Yes', ' ❯ 2. No']).dialog).toEqual(first);
    expect(verdictOf('claude', [...asks, status('working'), asks.at(-1)], dialog).dialog.id).not.toBe(first.id);
  });

  test('a notice with no menu is read off the screen, and is no request to run the last tool', () => {
    const tool = hook('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'ls' } });
    const events = [...turn, tool, status('blocked:kind=permission', 'dialog open')];
    const { dialog, words } = verdictOf('claude', events, [RULE, ' A notice', ' * * *', ' Enter to stay']);
    expect(dialog).toEqual({ id: expect.any(String), kind: 'setup', text: 'A notice\nEnter to stay', options: [] });
    expect(words).toBeUndefined();
  });

  test('a line of signs stays in a request', () => {
    const rows = dialog.toSpliced(2, 0, '   > /*');
    expect(verdictOf('claude', [...turn, status('blocked:kind=permission')], rows).dialog.text).toContain('> /*');
  });

  test('only an error is a usage limit', () => {
    const words = "You've hit your session limit · resets 3pm";
    expect(verdictOf('claude', [...turn, status('error', words)], box()).usageLimit).toBe(words);
    expect(verdictOf('claude', [...turn, status('done', words)], box()).usageLimit).toBeUndefined();
  });

  test('a copy of itself that a tool runs does not take over its conversation, but /clear does', () => {
    const after = (...events) => read(resolveProfile('claude'), [...turn, ...events]).evidence.conversation.id;
    expect(after(hook('PreToolUse'), hook('SessionStart', { session_id: 'two' }))).toBe('one');
    expect(after(status('done'), hook('SessionStart', { session_id: 'two' }))).toBe('two');
  });
});

test('Gemini keeps its conversation when it falls back to another model, and gets a new one from /clear', () => {
  const hook = (name, id, savedAs) =>
    hookOf('gemini')(name, { session_id: id, transcript_path: `/chats/session-2026-01-01T10-00-${savedAs}.jsonl` });
  const after = (...events) => read(resolveProfile('gemini'), events).evidence.conversation;
  const fallback = [hook('BeforeAgent', 'aaaaaaaa-1', 'aaaaaaaa'), hook('AfterAgent', 'bbbbbbbb-2', 'aaaaaaaa')];
  expect(after(...fallback)).toEqual({ id: 'aaaaaaaa-1', isStarted: true });
  expect(after(...fallback, hook('SessionStart', 'cccccccc-3', 'cccccccc')).id).toBe('cccccccc-3');
});

describe('Codex', () => {
  test('a dialog at start-up is a set-up screen until it is cleared', () => {
    const asks = status('blocked:kind=permission:id=startup');
    expect(verdictOf('codex', [asks], ['Trust this folder?', '› 1. Yes', '  2. No']).dialog.kind).toBe('setup');
    expect(verdictOf('codex', [asks, status('clear:id=startup'), status('idle')], ['› ▮«Ask»'])).toMatchObject({
      state: 'idle',
      box: { draft: '' },
    });
  });

  test('a menu is not its input box, though it has the same marker', () => {
    expect(verdictOf('codex', [], ['Welcome to Codex', '› 1. Sign in', '  2. Use a key'])).toMatchObject({
      state: 'needs-input',
      dialog: { kind: 'setup', options: ['Sign in', 'Use a key'] },
    });
  });
});

describe('Gemini CLI', () => {
  const hook = hookOf('gemini');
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
    ['"Ready" before its box', [ready], [''], 'running'],
    ['an end', [...turn, hook('AfterAgent', { prompt_response: 'Hi' }), ready], box, 'completed'],
    ['an end with no hooks', [ready, working, ready], [' > Go', '✦ Hi', '', ...box], 'completed'],
    [
      'an error',
      [...turn, hook('AfterAgent', { prompt_response: '[no response text]' }), ready],
      ['✕ Broke', '', ...box],
      'failed',
    ],
    ['a denial', [...turn, blocked, ready], box, 'idle'],
    ['Esc', [...turn, ready], box, 'idle'],
  ])('%s', (_, events, rows, state) => {
    expect(verdictOf('gemini', events, rows).state).toBe(state);
  });

  test('resumed, it is not ready until its conversation is drawn', () => {
    expect(verdictOf('gemini', [ready], ['? for shortcuts', ...box], true).state).toBe('running');
    expect(verdictOf('gemini', [ready], ['✦ Earlier', '? for shortcuts', ...box], true).state).toBe('idle');
  });
});

test('in a shell, an agent is known from its first report until it clears it', () => {
  const events = [title('vim'), status('idle:app=codex'), status('clear'), title('◇  Ready (x)')];
  const names = events.map((_, index) => read(undefined, events.slice(0, index + 1)).profile?.name);
  expect(names).toEqual([undefined, 'codex', undefined, 'gemini']);
});

test('a request for permission that quotes a limit is no limit', () => {
  const quote = 'grep "usage limit" docs';
  const verdicts = [
    verdictOf('mine', [status('working'), status('blocked:kind=permission', quote)], ['']),
    verdictOf('gemini', ['✦  Working', '✋  Action Required'].map(title), [quote, '● 1. Allow once', '  2. No']),
  ];
  for (const { dialog, usageLimit } of verdicts) expect([dialog.kind, usageLimit]).toEqual(['permission', undefined]);
});

test('a conversation is worth resuming even if the hook for its prompt was lost', () => {
  const isStarted = (hooks, event) =>
    read(resolveProfile('mine', { hooks }), [hookOf(hooks)('SessionStart'), event]).evidence.conversation.isStarted;
  expect(isStarted('claude', status('idle'))).toBe(false);
  expect(isStarted('claude', hookOf('claude')('Stop'))).toBe(true);
  expect(isStarted('own', status('working'))).toBe(true);
});
