import { expect, test } from 'vitest';
import { translateBinding } from './adapter-api/keys.ts';
import { keysOf } from './keys.ts';
import { resolveProfile } from './profiles.ts';

const CTRL_ENTER = ['\x1b[13;5u'];

function keysWith(cli, files, { env = {}, own = undefined, args = [] } = {}) {
  const setup = { command: [cli, ...args], env: { HOME: '/home', ...env }, cwd: '/project' };
  const readFile = (path) => (typeof files[path] === 'object' ? JSON.stringify(files[path]) : files[path]);
  return keysOf(resolveProfile(cli, own), { ...setup, readFile });
}

test.each([
  ['ctrl+s', ['C-s']],
  ['Ctrl-S', ['C-s']],
  ['alt+return', ['M-Enter']],
  ['ctrl+x enter', ['C-x', 'Enter']],
  ['shift+up', ['S-Up']],
  ['f5', ['F5']],
  ['ctrl+enter', CTRL_ENTER],
  ['ctrl+-', ['\x1b[45;5u']],
  ['hyper+a', undefined],
  ['none', undefined],
])('the binding "%s" is translated', (binding, keys) => {
  expect(translateBinding(binding)).toEqual(keys);
});

const CLAUDE_BINDINGS = {
  bindings: [{ context: 'Chat', bindings: { enter: 'chat:newline', 'ctrl+enter': 'chat:submit' } }],
};

test.each([
  ['claude', '/home/.claude/keybindings.json', CLAUDE_BINDINGS],
  ['codex', '/home/.codex/config.toml', '[tui.keymap.composer]\nsubmit = "ctrl-enter"'],
  [
    'gemini',
    '/home/.gemini/keybindings.json',
    '[ // Mine\n{"command":"-input.submit","key":"enter"},{"command":"input.submit","key":"ctrl+enter"},]',
  ],
  ['opencode', '/home/.config/opencode/cli.json', { keybinds: { 'input.submit': 'ctrl+return' } }],
  ['pi', '/home/.pi/agent/keybindings.json', { 'tui.input.submit': ['ctrl+enter'] }],
])("%s submits with the user's key, and with Enter if the file is missing or broken", (cli, path, content) => {
  const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
  expect(keysWith(cli, {}).submit).toEqual(['Enter']);
  expect(keysWith(cli, { [path]: text }).submit).toEqual(CTRL_ENTER);
  expect(keysWith(cli, { [path]: text.replaceAll('\n', '\r\n') }).submit).toEqual(CTRL_ENTER);
  expect(keysWith(cli, { [path]: '{ broken' }).submit).toEqual(['Enter']);
});

test("the bindings are read from the settings folder that the agent's environment names", () => {
  const files = { '/work/keybindings.json': CLAUDE_BINDINGS };
  expect(keysWith('claude', files, { env: { CLAUDE_CONFIG_DIR: '/work' } }).submit).toEqual(CTRL_ENTER);
});

test("a binding on Codex's command line comes before one in its file", () => {
  const files = { '/home/.codex/config.toml': 'tui.keymap.composer.submit = "ctrl-s"' };
  const args = ['-c', 'tui.keymap.composer.submit="f5"'];
  expect(keysWith('codex', files, { args }).submit).toEqual(['F5']);
});

test("a key in the user's profile comes before the CLI's bindings", () => {
  const files = { '/home/.claude/keybindings.json': CLAUDE_BINDINGS };
  expect(keysWith('claude', files, { own: { input: { submit: ['F9'] } } }).submit).toEqual(['F9']);
});
