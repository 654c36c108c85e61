import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { CUSTOM, DUMMY_KEY, installed, markingHook, refusingHook, type SetUp, usersServer } from './set-up.ts';

const TIMEOUT = 30;

/** The hash that Codex saves once the user has reviewed a hook. */
function trustHash(event_name: string, command: string): string {
  const definition = { event_name, hooks: [{ async: false, command, timeout: TIMEOUT, type: 'command' }] };
  return `sha256:${createHash('sha256').update(JSON.stringify(definition)).digest('hex')}`;
}

const inlineHook = (command: string) =>
  `[{hooks=[{type="command",command=${JSON.stringify(command)},timeout=${TIMEOUT}}]}]`;

export const codex: SetUp = {
  launch: (url) => ({
    command: [
      installed('.bin/codex'),
      ...[
        'model="scripted"',
        'model_provider="scripted"',
        `model_providers.scripted={name="scripted",base_url="${url}/v1",env_key="SCRIPTED_KEY",wire_api="responses",request_max_retries=0,stream_max_retries=0}`,
        'check_for_update_on_startup=false',
        'features={plugins=false,apps=false,default_mode_request_user_input=true}',
      ].flatMap((setting) => ['-c', setting]),
    ],
    env: { SCRIPTED_KEY: DUMMY_KEY },
  }),
  settled: (folders) => ({
    '.codex/config.toml': folders.map((folder) => `[projects."${folder}"]\ntrust_level = "trusted"\n`).join(''),
  }),
  signIn: { files: { '.codex/auth.json': { OPENAI_API_KEY: 'dummy' } } },
  customised: (home) => ({
    files: {
      '.codex/config.toml': `
        [tui]
        vim_mode_default = true
        animations = false
        status_line = []
        terminal_title = ["project-name"]
        keymap.composer.submit = ["ctrl-enter"]
        keymap.editor.insert_newline = ["enter"]
        keymap.list = { accept = "ctrl-y", move_down = "ctrl-n" }
        [mcp_servers.mine]
        command = ${JSON.stringify(usersServer(home).command)}
        args = ${JSON.stringify(usersServer(home).args)}
        [hooks]
        UserPromptSubmit = ${inlineHook(refusingHook)}
        [hooks.state."${join(home, '.codex/config.toml')}:user_prompt_submit:0:0"]
        trusted_hash = "${trustHash('user_prompt_submit', refusingHook)}"`,
      '.codex/rules/default.rules': `prefix_rule(pattern=${JSON.stringify(CUSTOM.allowedCommand.split(' '))}, decision="allow")\n`,
    },
    args: [
      `hooks.Stop=${inlineHook(markingHook(home))}`,
      `hooks.state={"/<session-flags>/config.toml:stop:0:0"={trusted_hash="${trustHash('stop', markingHook(home))}"}}`,
    ].flatMap((setting) => ['-c', setting]),
  }),

  // Codex asks only about a command that wants to leave its sandbox, and refuses that wish where it has no sandbox.
  shell: (cmd, permissionMode) => ({
    name: 'exec_command',
    input:
      permissionMode === 'bypass'
        ? { cmd }
        : { cmd, sandbox_permissions: 'require_escalated', justification: 'It needs the network' },
  }),
  roamTool: (name, input) => ({ namespace: 'mcp__roam', name, input }),
  subagent: (prompt) => ({ namespace: 'multi_agent_v1', name: 'spawn_agent', input: { message: prompt } }),
  ask: (questions) => ({
    name: 'request_user_input',
    input: { questions: questions.map(({ header, question, options }) => ({ id: header, header, question, options })) },
  }),
  edit(path, before, after) {
    const lines = [...before.split('\n').map((line) => `-${line}`), ...after.split('\n').map((line) => `+${line}`)];
    return [
      {
        name: 'apply_patch',
        input: `*** Begin Patch\n*** Update File: ${path}\n@@\n${lines.join('\n')}\n*** End Patch\n`,
      },
    ];
  },
  plan: (text) => [{ say: `<proposed_plan>\n${text}\n</proposed_plan>\nThat is the plan.` }],
  planKeys: ['BTab'],
  editingModel: 'gpt-6.3-astra',

  commands: { quit: '/exit', clear: '/clear', compact: '/compact', panel: '/agents', fork: '/fork' },
  argsByHand: ['--no-daemon'],
  dataFolder: '.codex',
  skillFile: '.agents/skills/tidy/SKILL.md',
};
