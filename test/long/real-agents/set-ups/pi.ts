import { join } from 'node:path';
import { CUSTOM, DUMMY_KEY, installed, type SetUp, usersServer } from './set-up.ts';

const inPackage = (path: string) => installed(`@earendil-works/pi-coding-agent/${path}`);

const usersExtension = (home: string) => `import { writeFileSync } from 'node:fs';
export default (pi) => {
  pi.on('input', ({ text }) => (text.includes('${CUSTOM.forbiddenWord}') ? { action: 'handled' } : undefined));
  pi.on('agent_settled', () => writeFileSync(${JSON.stringify(join(home, CUSTOM.hookMark))}, ''));
};`;

export const pi: SetUp = {
  launch: (url) => ({
    command: [process.env.ROAM_TEST_NODE, inPackage('dist/bundle/cli.js'), '--offline', '--model', 'scripted/one'],
    env: {},
    files: {
      '.pi/agent/models.json': {
        providers: {
          scripted: {
            baseUrl: `${url}/v1`,
            api: 'openai-completions',
            apiKey: DUMMY_KEY,
            models: [{ id: 'one' }, { id: 'two' }],
          },
        },
      },
      // pi asks questions only through an extension. This one comes with it.
      '.pi/agent/settings.json': {
        extensions: [inPackage('examples/extensions/questionnaire.ts')],
        retry: { maxRetries: 0 },
        // By default pi refuses to compact a conversation that is as short as a test's.
        compaction: { keepRecentTokens: 1 },
      },
    },
  }),
  settled: (folders) => ({ '.pi/agent/trust.json': Object.fromEntries(folders.map((folder) => [folder, true])) }),
  signIn: { variables: 'OPENAI_API_KEY=dummy' },
  // It has no list of allowed commands, and its vim mode is an extension.
  customised: (home) => ({
    files: {
      '.pi/agent/extensions/mine.js': usersExtension(home),
      '.pi/agent/mcp.json': { mcpServers: { mine: usersServer(home) } },
      '.pi/agent/settings.json': { editorPaddingX: 2 },
      '.pi/agent/keybindings.json': {
        'tui.input.submit': 'ctrl+enter',
        'tui.input.newLine': 'enter',
        'tui.select.confirm': 'ctrl+y',
        'tui.select.down': 'ctrl+n',
        'tui.select.cancel': 'ctrl+g',
      },
    },
    args: ['--extension', inPackage('examples/extensions/modal-editor.ts')],
  }),

  shell: (command) => ({ name: 'bash', input: { command } }),
  roamTool: (name, input) => ({ name: `mcp__roam__${name}`, input }),
  ask: (questions) => ({
    name: 'questionnaire',
    input: {
      questions: questions.map(({ header, question, options }) => ({
        ...{ id: header, label: header, prompt: question },
        options: options.map((option) => ({ ...option, value: option.label })),
      })),
    },
  }),
  edit: (path, oldText, newText) => [{ name: 'edit', input: { path, edits: [{ oldText, newText }] } }],

  commands: { quit: '/quit', clear: '/new', compact: '/compact', panel: '/model', fork: '/clone' },
  dataFolder: '.pi/agent/sessions',
  skillFile: '.pi/skills/tidy/SKILL.md',
  usesOwnMode: true,
};
