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
    // While a reply streams, the screen has no sign of the turn.
    screen_working: String.raw`\(\d[\w ]* • \S+ to interrupt\)`,
    screen_finished: '^ *Worked for ',
    screen_setup: 'Welcome to Codex|Press enter to continue',
    screen_conversations: String.raw`(^|\n) *(Resume|Fork) a previous session`,
    screen_reply: '^• ',
    screen_error: '^■ (?!Conversation interrupted)',
    screen_interrupted: '^■ Conversation interrupted',
    screen_refused: '^• (Blocked by hook|Hook stopped)( +└)?',
    usage_limit: [
      "You['’]ve (hit|reached) your (usage|workspace credit) limit|Usage limit reached|Quota exceeded",
      'out of credits|hit your spend cap|included usage is exhausted|To use Codex with your ChatGPT plan',
    ].join('|'),
    model_limit: String.raw`usage limit for (.+?)\. Switch`,
  },
  input: { prompt: String.raw`^›(\s|$)`, bracketed_paste: true, enter_delay_ms: 50, left_leaves: true, clear: ['C-c'] },
  dialog: {
    choose: 'arrows',
    deny: ['Escape'],
    first_line: String.raw`^(Would you like to (run|make|grant|send) |Do you want to approve |(Question|Field) \d+/\d)`,
    question: String.raw`^Question \d`,
    text_option: '^None of the above',
    text_keys: ['Tab'],
    changing: '(?<=^Question \\d+/\\d+).*',
  },
};
