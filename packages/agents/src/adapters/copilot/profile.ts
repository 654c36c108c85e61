import { modeFlag } from '../../adapter-api/launch.ts';
import type { Definition } from '../../profile/schema.ts';

export const profile: Definition = {
  command: ['copilot'],
  tested_versions: ['1.0.102'],
  signed_in: {
    env: ['COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN', 'COPILOT_PROVIDER_BASE_URL'],
    remedy: 'Run `copilot login --device-code`, or set COPILOT_GITHUB_TOKEN.',
  },
  hooks: 'copilot',
  mcp: 'copilot',
  model_args: ['--model', '{model}'],
  subagent_args: ['--agent', '{subagent}'],
  subagent_files: ['.github/agents/*.agent.md', '.claude/agents/*.md'],
  skill_files: [
    '.github/skills/*/SKILL.md',
    '.agents/skills/*/SKILL.md',
    '.claude/skills/*/SKILL.md',
    '.claude/commands/*.md',
  ],
  new_args: ['--session-id', '{conversation}'],
  resume_args: ['--resume', '{conversation}'],
  resume_latest_args: ['--continue'],
  permission_args: {
    plan: ['--plan', ...modeFlag('plan')],
    ask: modeFlag('ask'),
    edits: modeFlag('edits'),
    bypass: ['--allow-all'],
  },
  state: {
    title_name: '(^| - )GitHub Copilot$',
    // This is the row under the input box. It has the same hint while only a background shell runs. While it
    // says "Cancelling", Copilot ignores Enter.
    screen_working: String.raw`\n(─{3}|╹▀).*\n(?!.*Waiting for background shells).*(\bCancelling\b|esc (esc|again to) (interrupt|edit prompt|cancel|stop agents))`,
    // The open tab has brackets only if the terminal has no colours, so the list's own first row is matched too.
    screen_conversations: String.raw`\[Sessions\]|Source:[ \[\]]+All[ \[\]]+Local|(use|close) sidebar`,
    screen_reply: '^ ● ',
    screen_error: '^ ✗ ',
    screen_interrupted: 'Operation cancelled by user',
    usage_limit: [
      "You['’]ve (hit|reached) (your|the) [\\w ]*limit|run out of your [\\w ]*credits",
      'No remaining quota|been rate limited on the current model',
    ].join('|'),
    model_limit: 'for this (?:model|session)|on the current model',
  },
  input: {
    // The box is drawn with a bar in place of the rules if the terminal tells its colours, as roam does.
    prompt: String.raw`^ ?[❯┃](\s|$)`,
    border: '^(─{3}|╻▄|╹▀)',
    commands: '^(!|(exit|quit)$)',
    bracketed_paste: true,
    enter_delay_ms: 0,
    file_mention: '@{path}',
    left_leaves: true,
    interrupt: ['Escape', 'Escape'],
    clear: ['C-c'],
  },
  // Dialogs have a top border, so the text that roam reads is already all the dialog's own: any first line will do.
  dialog: { choose: 'arrows', deny: ['Escape'], first_line: '^' },
};
