import type { Definition } from '../../profile/schema.ts';

const mode = (sandbox: string, approval: string) => ['--sandbox', sandbox, '--ask-for-approval', approval];

export const profile: Definition = {
  command: ['codex'],
  tested_versions: ['0.177.3'],
  app: 'codex',
  signed_in: { args: ['login', 'status'], remedy: 'Run `codex login --device-auth`.' },
  hooks: 'codex',
  mcp: 'codex',
  model_args: ['--model', '{model}'],
  skill_files: ['.agents/skills/*/SKILL.md', '.codex/skills/*/SKILL.md'],
  skill_prefix: '$',
  inline_args: ['--no-alt-screen'],
  resume_args: ['resume', '{conversation}'],
  resume_latest_args: ['resume', '--last'],
  permission_args: {
    plan: mode('read-only', 'never'),
    ask: mode('read-only', 'on-request'),
    edits: mode('workspace-write', 'on-request'),
    auto: ['--approve-for-me'],
    bypass: ['--dangerously-bypass-approvals-and-sandbox'],
  },
  state: {
    screen_setup: 'Welcome to Codex|Press enter to continue',
    screen_conversations: String.raw`(^|\n) *(Resume|Fork) a previous session`,
    screen_reply: '^• ',
    screen_error: '^■ (?!Conversation interrupted)',
    screen_interrupted: '^■ Conversation interrupted',
  },
  input: { prompt: String.raw`^›(\s|$)`, bracketed_paste: true, enter_delay_ms: 50, clear: ['C-c'] },
  dialog: {
    choose: 'arrows',
    deny: ['Escape'],
    first_line: String.raw`^(Would you like to (run|make|grant|send) |Do you want to approve |(Question|Field) \d+/\d)`,
    question: String.raw`^Question \d`,
    text_option: '^None of the above',
    text_keys: ['Tab'],
  },
};
