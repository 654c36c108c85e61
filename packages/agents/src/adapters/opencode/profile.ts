import { modeFlag } from '../../adapter-api/launch.ts';
import { PROVIDER_LIMITS } from '../../adapter-api/providers.ts';
import type { Definition } from '../../profile/schema.ts';

export const profile: Definition = {
  command: ['opencode'],
  tested_versions: ['2.2.5'],
  app: 'opencode',
  signed_in: {
    args: ['auth', 'list', '--standalone', '--format', 'json'],
    output: '"id"',
    remedy: "Run `opencode auth login`, or set your provider's API key. Until then, it has only its free models.",
  },
  hooks: 'opencode',
  mcp: 'opencode',
  // OpenCode's terminal interface has neither of these flags. The adapter turns them into settings.
  model_args: ['--model', '{model}'],
  subagent_args: ['--agent', '{subagent}'],
  subagent_files: ['.opencode/agents/**/*.md', '.opencode/agent/**/*.md'],
  // roam's plugin lets a skill be typed like a command.
  skill_files: [
    '.opencode/commands/**/*.md',
    '.opencode/command/**/*.md',
    '.opencode/skills/*/SKILL.md',
    '.opencode/skill/*/SKILL.md',
    '.agents/skills/*/SKILL.md',
    '.claude/skills/*/SKILL.md',
  ],
  resume_args: ['--session', '{conversation}'],
  resume_latest_args: ['--continue'],
  permission_args: { plan: modeFlag('plan'), ask: modeFlag('ask'), edits: modeFlag('edits'), bypass: ['--auto'] },
  state: {
    screen_working: String.raw`╹▀.*\n.*esc (again to )?interrupt`,
    // It reports that it is ready before it draws its box, and takes no input until the box names the model.
    screen_starting: String.raw`^\s*$|┃\n +╹▀`,
    screen_finished: String.raw`^ {5}\S.* · \d[\d.]*m?s\b`,
    screen_conversations: 'Sessions( for .*)? +esc',
    screen_reply: String.raw`^ {5}(?!Error: |\S.* · \d[\d.]*m?s\b)(?=\S)`,
    screen_error: '^ {5}Error: ',
    screen_interrupted: ' · interrupted$',
    screen_refused: '^(?=Failed to send prompt)',
    // OpenCode works with many providers, and a limit at one of them says nothing about the models of another.
    usage_limit: PROVIDER_LIMITS,
    model_limit: '^',
  },
  input: {
    // Earlier prompts and dialogs have the same bar. The adapter finds the box by its bottom edge.
    prompt: '^ +┃',
    commands: String.raw`^(/[\w:.-]*(\s|$)|(exit|quit|:q)$)`,
    bracketed_paste: true,
    enter_delay_ms: 0,
    left_leaves: true,
    interrupt: ['Escape', 'Escape'],
    clear: ['C-c'],
  },
  // The adapter reads only the dialog's own rows, so any first line will do.
  dialog: { choose: 'arrows', deny: ['Escape'], first_line: '^' },
};
