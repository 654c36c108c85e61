// What `roam doctor` says about the agent CLIs. Each CLI here is a small script.

import { join } from 'node:path';
import { BUILT_IN } from '../../../packages/agents/src/profiles.ts';
import { expect, test } from '../../support/fixtures.ts';

/** Puts a stand-in on PATH. It prints its version, and runs `script` for any other arguments. */
function install(roam, name: string, script = 'true', version = BUILT_IN.get(name).tested_versions[0]) {
  roam.write(`bin/${name}`, `#!/bin/sh\n[ "$1" = --version ] && echo ${version} && exit\n${script}`, 0o755);
}

/** Returns the findings about agents, as text. Only the stand-ins are on PATH. */
async function examine(roam, variables = '') {
  const PATH = join(roam.folder, 'bin');
  roam.write('.profile', `export PATH=${PATH} ${variables}`);
  const findings = JSON.parse((await roam.run(['doctor', '--json'], { env: { PATH } })).stdout);
  return Object.fromEntries(
    findings
      .filter(({ check }) => check.includes('agent'))
      .map(({ check, status, text, remedy }) => [
        check.replace('agent ', ''),
        `${status}: ${text} ${remedy ?? ''}`.trim(),
      ]),
  );
}

const NO_NAMESPACE = 'bwrap: No permissions to create a new namespace';
const BROKEN_SANDBOX = `case "$*" in *"sandbox -P"*) echo "WARNING: no helpers" >&2; echo "${NO_NAMESPACE}" >&2; exit 1;; esac`;

test('with no agent installed, only the default agent is a failure', async ({ roam }) => {
  expect(await examine(roam)).toEqual({
    claude: expect.stringMatching(/^failure: "claude" is not on .* Install it/),
    'other agents': 'ok: Optional, and not installed: codex, copilot, gemini, opencode, pi.',
  });
});

test('an installed agent is offered in place of a missing default', async ({ roam }) => {
  install(roam, 'codex');
  expect((await examine(roam)).claude).toContain('set `default_agent = "codex"`');
  roam.write('state/config.toml', 'default_agent = "codex"');
  expect(await examine(roam)).toEqual({
    codex: expect.stringMatching(/^ok/),
    'other agents': 'ok: Optional, and not installed: claude, copilot, gemini, opencode, pi.',
  });
});

test('a missing agent is a warning once the settings have a profile for it', async ({ roam }) => {
  roam.write('state/config.toml', 'agents.pi.model = "small"');
  expect((await examine(roam)).pi).toMatch(/^warning: "pi" is not on/);
});

test('with every agent installed and signed in, each has one line and no warning', async ({ roam }) => {
  for (const name of BUILT_IN.keys()) install(roam, name, `echo '[{"id":"openai"}]'`);
  expect(await examine(roam, 'GEMINI_API_KEY=dummy COPILOT_GITHUB_TOKEN=dummy')).toEqual(
    Object.fromEntries(
      [...BUILT_IN].map(([name, { tested_versions }]) => [name, `ok: Version ${tested_versions[0]} is signed in.`]),
    ),
  );
});

test('a sign-in check that succeeds either way is judged by its output', async ({ roam }) => {
  install(roam, 'opencode', 'echo []');
  install(roam, 'pi', 'echo "No models available. Use /login"');
  expect(await examine(roam)).toMatchObject({
    opencode: expect.stringMatching(/^warning: .* not signed in.*opencode auth login/),
    pi: expect.stringMatching(/^warning: .* not signed in.*pi auth login/),
  });
});

test('an untested version is not a warning', async ({ roam }) => {
  install(roam, 'claude', 'true', '99.0.0');
  expect((await examine(roam)).claude).toMatch(/^ok: Version 99.0.0 is signed in. roam was tested with \d/);
});

test('an agent that crashes at start-up is a warning, even with an API key', async ({ roam }) => {
  roam.write('bin/pi', `#!/bin/sh\nprintf 'SyntaxError: no globSync\\n\\nNode.js v20.19.0\\n' >&2; exit 1`, 0o755);
  expect((await examine(roam, 'OPENAI_API_KEY=dummy')).pi).toMatch(/^warning: .* fails: SyntaxError: no globSync/);
});

test("Codex's sandbox is a warning if it cannot start, unless the profile never uses it", async ({ roam }) => {
  install(roam, 'codex', BROKEN_SANDBOX);
  roam.write('state/config.toml', 'agents.loose = { extends = "codex", command = ["codex", "--yolo"] }');
  expect(await examine(roam)).toMatchObject({
    codex: expect.stringMatching(`^warning: Its own sandbox .*: ${NO_NAMESPACE} .*"Codex in a container"`),
    loose: expect.stringMatching(/^ok/),
  });
});
