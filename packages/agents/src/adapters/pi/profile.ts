import { modeFlag } from '../../adapter-api/launch.ts';
import { PROVIDER_KEYS, PROVIDER_LIMITS } from '../../adapter-api/providers.ts';
import type { Definition } from '../../profile/schema.ts';

export const profile: Definition = {
  command: ['pi'],
  tested_versions: ['1.11.0'],
  app: 'pi',
  signed_in: {
    env: PROVIDER_KEYS,
    args: ['--offline', '--list-models'],
    output: '^(?!No models available)',
    remedy: "Run `pi auth login PROVIDER --no-browser`, or set your provider's API key.",
  },
  hooks: 'pi',
  mcp: 'pi',
  model_args: ['--model', '{model}'],
  skill_files: ['.pi/skills/*/SKILL.md', '.agents/skills/*/SKILL.md'],
  skill_prefix: '/skill:',
  inline_args: ['--tui-mode', 'regular'],
  new_args: ['--session-id', '{conversation}'],
  resume_args: ['--session', '{conversation}'],
  resume_latest_args: ['--continue'],
  permission_args: {
    plan: modeFlag('plan'),
    ask: modeFlag('ask'),
    edits: modeFlag('edits'),
    bypass: modeFlag('bypass'),
  },
  state: {
    screen_conversations: String.raw`(^|\n) *(Resume Session|Session Tree)`,
    // pi works with many providers, and a limit at one of them says nothing about the models of another.
    usage_limit: PROVIDER_LIMITS,
    model_limit: '^',
  },
  input: {
    // The box has no marker. The adapter finds it by its rules.
    prompt: '^',
    commands: '^[!/]',
    bracketed_paste: true,
    enter_delay_ms: 0,
    left_leaves: true,
    clear: ['C-c'],
  },
  // Dialogs have a top border, so the text that roam reads is already all the dialog's own: any first line will do.
  dialog: {
    choose: 'arrows',
    deny: ['Escape'],
    first_line: '^',
    text_option: '^Type something',
    changing: String.raw` \(\d+s\)$`,
  },
};
