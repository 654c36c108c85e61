import { homedir } from 'node:os';
import { join } from 'node:path';
import { CUSTOM, DUMMY_KEY, markingHook, platformBinary, type Question, type SetUp, usersServer } from './set-up.ts';

/** Copilot does not take an exit code of 2 for a refusal. */
const REFUSING_HOOK = `if grep -q ${CUSTOM.forbiddenWord}; then echo '${JSON.stringify({ decision: 'block', reason: CUSTOM.reason })}'; fi`;

function toField({ header, question, options, isMultiple }: Question) {
  const values = { type: 'string', enum: options.map(({ label }) => label) };
  return [
    header,
    { title: header, description: question, ...(isMultiple ? { type: 'array', items: values } : values) },
  ];
}

export const copilot: SetUp = {
  launch: (url) => ({
    command: [platformBinary('@github/copilot', '@github/copilot-linux-ARCH/copilot')],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_MODEL: 'scripted',
      // Otherwise it would unpack itself into each test's home.
      COPILOT_PKG_CACHE_HOME: join(homedir(), 'copilot-cache'),
    },
  }),
  settled: (folders) => ({ '.copilot/config.json': { trustedFolders: folders } }),
  signIn: { files: { '.copilot/config.json': { loggedInUsers: [{ host: 'https://github.com', login: 'test' }] } } },
  // Its keys cannot be rebound.
  customised: (home) => ({
    files: {
      '.copilot/settings.json': {
        editorMode: 'vim',
        statusLine: { type: 'command', command: 'echo "my status line"' },
      },
      '.copilot/mcp-config.json': { mcpServers: { mine: { type: 'stdio', ...usersServer(home), tools: ['*'] } } },
      '.copilot/hooks/mine.json': {
        version: 1,
        hooks: {
          UserPromptSubmit: [{ type: 'command', bash: REFUSING_HOOK }],
          Stop: [{ type: 'command', bash: markingHook(home) }],
        },
      },
    },
    args: [`--allow-tool=shell(${CUSTOM.allowedCommand.split(' ')[0]})`],
  }),

  shell: (command) => ({ name: 'bash', input: { command, description: 'A command' } }),
  roamTool: (name, input) => ({ name: `roam-${name}`, input }),
  subagent: (prompt) => ({
    name: 'task',
    input: { name: 'helper', description: 'Help', agent_type: 'general-purpose', prompt },
  }),
  ask: (questions) => ({
    name: 'ask_user',
    input: { message: 'Please choose', requestedSchema: { properties: Object.fromEntries(questions.map(toField)) } },
  }),
  edit: (path, old_str, new_str) => [{ name: 'edit', input: { path, old_str, new_str } }],
  plan: (summary) => [{ name: 'exit_plan_mode', input: { summary, recommendedAction: 'autopilot' } }],

  commands: { quit: '/exit', clear: '/clear', compact: '/compact', panel: '/help', fork: '/fork' },
  dataFolder: '.copilot',
  skillFile: '.github/skills/tidy/SKILL.md',
};
