import type { Definition } from '../../profile/schema.ts';

const mode = (name: string) => ['--permission-mode', name];

export const profile: Definition = {
  command: ['claude'],
  tested_versions: ['2.1.358'],
  app: 'claude-code',
  signed_in: { args: ['auth', 'status'], remedy: 'Run `claude`, or set ANTHROPIC_API_KEY.' },
  hooks: 'claude',
  mcp: 'claude',
  model_args: ['--model', '{model}'],
  subagent_args: ['--agent', '{subagent}'],
  subagent_files: ['.claude/agents/**/*.md'],
  skill_files: ['.claude/skills/*/SKILL.md', '.claude/commands/**/*.md'],
  inline_env: { CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN: '1' },
  new_args: ['--session-id', '{conversation}'],
  resume_args: ['--resume', '{conversation}'],
  resume_latest_args: ['--continue'],
  permission_args: {
    plan: mode('plan'),
    ask: mode('manual'),
    edits: mode('acceptEdits'),
    auto: mode('auto'),
    bypass: mode('bypassPermissions'),
  },
  state: {
    finished_report: String.raw`^\d+ .*still running$`,
    // The hint under the input box is hidden while there is a draft, and the spinner while a reply streams.
    screen_working: String.raw`\S to interrupt(?![\s\S]*\n─{3})|(^|\n)[·✢*✶✻✽] (\S+…|API error|.*\(.* to interrupt)`,
    screen_finished: String.raw`^[✻*] \S+ for \d`,
    screen_setup: 'Press Enter to (continue|retry)|Paste code here|Choose the text style|Select login method',
    screen_conversations: String.raw`(^|\n) *Resume [Ss]ession\b`,
    screen_reply: '^[●⏺] ',
    screen_error: '^[∷●⏺] (?=API Error)',
    screen_interrupted: 'Interrupted · ',
    screen_refused: String.raw`^[∷●⏺] (UserPromptSubmit operation blocked|Operation stopped) by hook:( +\[.*?\]:)?`,
    usage_limit: [
      String.raw`You['’]ve (hit|reached) your [\w '’-]*limit`,
      '(?<!not your )[Uu]sage limits? reached|reached your specified',
      'out of (extra usage|usage)|Credit balance (is )?too low',
      '(requires|doesn.t include) usage credits|usage allocation has been disabled|usage limit is set to',
    ].join('|'),
    model_limit: String.raw`\b(Fable|Haiku|Mythos|Opus|Sonnet)\b[\w .]*(?:limit|requires usage credits)|fast limit|[Ss]witch (?:models|to another model)|keep using`,
  },
  input: {
    prompt: String.raw`^❯(\s|$)`,
    border: '^─{3}',
    commands: String.raw`^(/[\w:.-]*(\s|$)|(exit|quit|:w?q!?)$)`,
    bracketed_paste: true,
    // Claude Code marks a larger paste, for the model, as text that the user may not have written.
    paste_lines: 3,
    paste_characters: 700,
    enter_delay_ms: 50,
    suggests: true,
    hint: '^(Try "|Press |Send a message to try again)',
    file_mention: '@{path}',
    left_leaves: true,
    clear: ['C-c'],
  },
  // Dialogs have a top border, so the text that roam reads is already all the dialog's own: any first line will do.
  dialog: {
    choose: 'arrows',
    deny: ['Escape'],
    first_line: '^',
    question: '^Ask( ·| ) ',
    text_option: '^Type something',
  },
};
