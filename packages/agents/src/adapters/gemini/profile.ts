import type { Definition } from '../../profile/schema.ts';

const mode = (name: string) => ['--approval-mode', name];

export const gemini: Definition = {
  command: ['gemini'],
  tested_versions: ['0.72.0'],
  signed_in: {
    env: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENAI_USE_VERTEXAI'],
    files: ['.gemini/oauth_creds.json'],
    remedy: 'Run `NO_BROWSER=true gemini`, or set GEMINI_API_KEY.',
  },
  hooks: 'gemini',
  mcp: 'gemini',
  // With CI set it would not start its terminal interface.
  env: { CI: '' },
  model_args: ['--model', '{model}'],
  subagent_prefix: '@{subagent} ',
  subagent_files: ['.gemini/agents/*.md'],
  skill_files: ['.gemini/commands/**/*.toml', '.gemini/skills/*/SKILL.md'],
  new_args: ['--session-id', '{conversation}'],
  resume_args: ['--resume', '{conversation}'],
  resume_latest_args: ['--resume', 'latest'],
  permission_args: { plan: mode('plan'), ask: mode('default'), edits: mode('auto_edit'), bypass: mode('yolo') },
  state: {
    title_working: '^[✦⏲]  ',
    title_blocked: '^✋  ',
    title_ready: '^◇  Ready',
    screen_working: String.raw`\(esc to cancel, `,
    screen_setup: 'Enter Gemini API Key|Waiting for auth|authorization code|Press R to restart',
    screen_starting: String.raw`Gemini CLI is restarting.*\s*$`,
    // Its box comes up first. A prompt typed then would go to the model without the conversation.
    screen_resuming: String.raw`^\s*(\? for shortcuts|─{3})`,
    screen_conversations: String.raw`(^|\n)[│ ]*Chat Sessions \(`,
    screen_reply: '^✦ ',
    screen_error: '^✕ ',
    screen_interrupted: 'Request cancelled',
  },
  input: {
    prompt: String.raw`^ [>*](\s|$)`,
    border: '^[▄▀─]{3}',
    placeholder: String.raw`^(Type your message or @path/to/file|Press '\w+' for \w+ mode.*)$`,
    footer_rows: 2,
    commands: String.raw`^/[\w:.?-]*(\s|$)`,
    bracketed_paste: true,
    // An Enter is a line break until a timer has run after the paste, which a busy machine can delay by any time.
    enter_delay_ms: 100,
    settle: ['Left', 'Right'],
    file_mention: '@{path}',
    clear: ['C-c'],
  },
  // Its dialogs have an upper edge, at which their text already ends.
  dialog: {
    choose: 'arrows',
    deny: ['Escape'],
    first_line: '^',
    question: '^Answer Questions',
    text_option: '^Enter a custom value',
  },
};
