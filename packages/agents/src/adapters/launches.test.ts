// What the adapters do when the user's own settings are at odds with roam's.

import { expect, test } from 'vitest';
import { Launch } from '../adapter-api/launch.ts';
import { ADAPTERS } from './find-adapter.ts';

function launch(cli, { mode, env, files = {} }) {
  const { profile, prepareLaunch } = ADAPTERS.get(cli);
  const readFile = (path) => files[path] && JSON.stringify(files[path]);
  const place = { cwd: '/project', folder: '/session', readFile, readPlugin: () => '' };
  const result = new Launch([cli, ...(profile.permission_args[mode] ?? [])], { HOME: '/home', ...env }, place);
  prepareLaunch(result, { hooks: true, allowedTools: ['proc_list'] });
  return result;
}

test.each(['plan', 'ask', 'edits'])("Copilot CLI's own allow-all does not loosen the mode %s", (mode) => {
  expect(launch('copilot', { mode, env: { COPILOT_ALLOW_ALL: 'true' } }).env.COPILOT_ALLOW_ALL).toBeUndefined();
  const files = { '/home/.copilot/settings.json': { defaultPermissionMode: 'allow-all' } };
  expect(() => launch('copilot', { mode, files })).toThrow('defaultPermissionMode');
});

test("Gemini CLI keeps the user's policies and a project's", () => {
  const own = { policyPaths: ['/rules'] };
  const { command } = launch('gemini', { files: { '/home/.gemini/settings.json': own } });
  expect(command).toEqual(['gemini', '--policy=/rules', '--policy=/session/gemini/policy.toml']);
  expect(launch('gemini', { files: { '/project/.gemini/settings.json': own } }).command).toEqual(['gemini']);
});

test("OpenCode keeps the user's settings beside those that roam sets", () => {
  const env = { OPENCODE_CLI_CONFIG_CONTENT: '{"session": {"sidebar": "hide"}}' };
  const { session } = JSON.parse(launch('opencode', { mode: 'ask', env }).env.OPENCODE_CLI_CONFIG_CONTENT);
  expect(session).toEqual({ sidebar: 'hide', permissions: 'prompt' });
});

test("an id in the name of a Codex thread is not the conversation's", () => {
  const title = 'Debug order 123e4567-e89b-12d3-a456-426614174000 | app | 019a0000-1111-7222-8333-44444...';
  expect(ADAPTERS.get('codex').hooks.conversationInTitle(title, '')).toBe('019a0000-1111-7222-8333-44444');
});
