import { join } from 'node:path';
import { CUSTOM, DUMMY_KEY, platformBinary, type SetUp, usersServer } from './set-up.ts';

const usersPlugin = (home: string) => `import { writeFileSync } from 'node:fs';
export default {
  id: 'mine',
  async setup({ session, event }) {
    await session.hook('prompt', (input) => {
      if (JSON.stringify(input).includes('${CUSTOM.forbiddenWord}')) throw new Error('${CUSTOM.reason}');
    });
    (async () => {
      for await (const { type } of event.subscribe({}))
        if (type === 'session.execution.succeeded') writeFileSync(${JSON.stringify(join(home, CUSTOM.hookMark))}, '');
    })();
  },
};`;

export const opencode: SetUp = {
  launch: (url) => ({
    command: [platformBinary('@opencode/cli', '@opencode/cli-linux-ARCH/bin/opencode')],
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: 'scripted/one',
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
            models: { one: {}, two: {} },
          },
        },
      }),
    },
  }),
  settled: () => ({}),
  signIn: { variables: 'OPENAI_API_KEY=dummy' },
  // It has no vim mode.
  customised: (home) => ({
    files: {
      '.config/opencode/plugins/mine.js': usersPlugin(home),
      '.config/opencode/opencode.jsonc': `// My settings\n${JSON.stringify({
        mcp: { mine: { type: 'local', command: [usersServer(home).command, ...usersServer(home).args] } },
        permission: { bash: { '*': 'ask', [CUSTOM.allowedCommand]: 'allow' } },
      })}`,
      '.config/opencode/cli.json': {
        animations: false,
        theme: { name: 'opencode', mode: 'light' },
        keybinds: {
          'input.submit': 'ctrl+return',
          'input.newline': 'return',
          'session.interrupt': 'ctrl+g',
          'session.first': 'none',
          'prompt.clear': 'ctrl+l',
        },
      },
    },
  }),

  shell: (command) => ({ name: 'shell', input: { command } }),
  roamTool: (name, input) => ({ name: `roam_${name}`, input }),
  subagent: (prompt) => ({ name: 'subagent', input: { agent: 'general', description: 'Help', prompt } }),
  ask: (questions) => ({
    name: 'question',
    input: {
      questions: questions.map(({ isMultiple = false, ...question }) => ({ ...question, multiple: isMultiple })),
    },
  }),
  edit: (path, oldString, newString) => [{ name: 'edit', input: { path, oldString, newString } }],

  commands: { quit: '/exit', clear: '/new', compact: '/compact', panel: '/help' },
  argsByHand: ['--standalone'],
  dataFolder: '.local/share/opencode',
  skillFile: '.opencode/skills/tidy/SKILL.md',
  commandFile: '.opencode/commands/polish.md',
  usesOwnMode: true,
};
