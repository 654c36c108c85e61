import {
  byFolder,
  CUSTOM,
  commandHook,
  DUMMY_KEY,
  installed,
  markingHook,
  refusingHook,
  type SetUp,
  usersServer,
} from './set-up.ts';

export const gemini: SetUp = {
  launch: (url) => ({
    command: [installed('.bin/gemini'), '--model', 'gemini-2.5-flash'],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: DUMMY_KEY },
  }),
  settled: (folders) => ({
    '.gemini/settings.json': { security: { auth: { selectedType: 'gemini-api-key' } } },
    '.gemini/trustedFolders.json': byFolder(folders, 'TRUST_FOLDER'),
  }),
  signIn: { variables: 'GEMINI_API_KEY=dummy' },
  customised: (home) => ({
    files: {
      '.gemini/settings.json': {
        general: { vimMode: true },
        ui: { useBackgroundColor: false, hideFooter: true, showSpinner: false, collapseDrawerDuringApproval: false },
        tools: { allowed: ['write_file'] },
        mcpServers: { mine: usersServer(home) },
        hooks: { BeforeAgent: commandHook(refusingHook), AfterAgent: commandHook(markingHook(home)) },
      },
      '.gemini/policies/mine.toml': `[[rule]]
        toolName = "run_shell_command"
        commandPrefix = "${CUSTOM.allowedCommand}"
        decision = "allow"
        priority = 100`,
      '.gemini/keybindings.json': `[ // Enter makes a new line.
        { "command": "-input.submit", "key": "enter" }, { "command": "-input.newline", "key": "ctrl+enter" },
        { "command": "input.newline", "key": "enter" }, { "command": "input.submit", "key": "ctrl+enter" }
      ]`,
    },
  }),

  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  roamTool: (name, input) => ({ name: `mcp_roam_${name}`, input }),
  subagent: (prompt) => ({ name: 'invoke_agent', input: { agent_name: 'generalist', prompt } }),
  ask: (questions) => ({
    name: 'ask_user',
    input: {
      questions: questions.map(({ isMultiple = false, ...question }) => ({
        ...question,
        type: 'choice',
        multiSelect: isMultiple,
      })),
    },
  }),
  edit: (file_path, old_string, new_string) => [
    { name: 'replace', input: { file_path, instruction: 'Change it', old_string, new_string } },
  ],
  plan: (content) => [
    { name: 'write_file', input: { file_path: 'plan.md', content } },
    { name: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
  ],

  commands: { quit: '/quit', clear: '/clear', compact: '/compress', panel: '/settings' },
  dataFolder: '.gemini',
  skillFile: '.gemini/skills/tidy/SKILL.md',
  readsMentionedFiles: true,
  asksInWorktrees: true,
};
