import { join } from 'node:path';
import {
  byFolder,
  CUSTOM,
  commandHook,
  DUMMY_KEY,
  markingHook,
  platformBinary,
  refusingHook,
  type SetUp,
  usersServer,
} from './set-up.ts';

export const claude: SetUp = {
  launch: (url) => ({
    command: [platformBinary('@anthropic-ai/claude-code', '@anthropic-ai/claude-code-linux-ARCH/claude')],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: DUMMY_KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  }),
  settled: (folders) => ({
    '.claude.json': { hasCompletedOnboarding: true, projects: byFolder(folders, { hasTrustDialogAccepted: true }) },
  }),
  signIn: { variables: 'ANTHROPIC_API_KEY=dummy' },
  customised: (home) => ({
    files: {
      '.claude.json': { mcpServers: { mine: usersServer(home) } },
      '.claude/settings.json': {
        editorMode: 'vim',
        prefersReducedMotion: true,
        statusLine: { type: 'command', command: 'echo "my status line"' },
        hooks: { UserPromptSubmit: commandHook(refusingHook) },
      },
      '.claude/keybindings.json': {
        bindings: [
          { context: 'Chat', bindings: { enter: 'chat:newline', 'ctrl+enter': 'chat:submit' } },
          { context: 'Select', bindings: { down: null, up: null } },
        ],
      },
      'mine.json': {
        hooks: { Stop: commandHook(markingHook(home)) },
        permissions: { allow: [`Bash(${CUSTOM.allowedCommand})`] },
      },
    },
    args: ['--settings', join(home, 'mine.json')],
  }),

  shell: (command) => ({ name: 'Bash', input: { command } }),
  roamTool: (name, input) => ({ name: `mcp__roam__${name}`, input }),
  subagent: (prompt) => ({ name: 'Agent', input: { description: 'Help', prompt } }),
  ask: (questions) => ({
    name: 'AskUserQuestion',
    input: {
      questions: questions.map(({ isMultiple = false, ...question }) => ({ ...question, multiSelect: isMultiple })),
    },
  }),
  edit: (file_path, old_string, new_string) => [
    { name: 'Read', input: { file_path } },
    { name: 'Edit', input: { file_path, old_string, new_string } },
  ],
  plan: (content, request) => [
    { name: 'Write', input: { file_path: /\/[\w./-]+\/plans\/[\w-]+\.md/.exec(request)[0], content } },
    { name: 'ExitPlanMode', input: {} },
  ],

  commands: { quit: '/exit', clear: '/clear', compact: '/compact', panel: '/help', fork: '/branch' },
  dataFolder: '.claude',
  skillFile: '.claude/skills/tidy/SKILL.md',
  commandFile: '.claude/commands/polish.md',
  readsMentionedFiles: true,
};
