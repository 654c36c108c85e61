import type { Definition } from '../../profile/schema.ts';

const mode = (name: string) => ['--approval-mode', name];

export const profile: Definition = {
  command: ['gemini'],
  tested_versions: ['0.72.0'],
  signed_in: {
    env: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENAI_USE_VERTEXAI'],
    remedy:
      'Set GEMINI_API_KEY. With a Code Assist Standard or Enterprise licence, you can instead set GOOGLE_CLOUD_PROJECT and run `NO_BROWSER=true gemini`.',
  },
  hooks: 'gemini',
  mcp: 'gemini',
  // An empty value removes the variable. With CI set, Gemini would not start its terminal interface.
  env: { CI: '' },
  model_args: ['--model', '{model}'],
  subagent_prefix: '@{subagent} ',
  subagent_files: ['.gemini/agents/*.md'],
  skill_files: ['.gemini/commands/**/*.toml', '.gemini/skills/*/SKILL.md', '.agents/skills/*/SKILL.md'],
  new_args: ['--session-id', '{conversation}'],
  resume_args: ['--resume', '{conversation}'],
  resume_latest_args: ['--resume', 'latest'],
  permission_args: { plan: mode('plan'), ask: mode('default'), edits: mode('auto_edit'), bypass: mode('yolo') },
  state: {
    title_working: '^[✦⏲]  ',
    title_blocked: '^✋  ',
    title_ready: '^◇  Ready',
    // A narrow screen cuts the hint off, and leaves the spinner. Hooks show a spinner after the turn too.
    screen_working: String.raw`\(esc to cancel, |(^|\n) [\u2800-\u28ff] (?!Executing Hook)`,
    screen_setup: 'Enter Gemini API Key|Waiting for auth|authorization code|Press R to restart',
    screen_starting: String.raw`Gemini CLI is restarting.*\s*$`,
    // Gemini draws its input box before it has loaded the conversation. A prompt typed then would lack that context.
    // After a trust dialog it restarts below its old screen, which it clears only once it has the conversation.
    screen_resuming: String.raw`^\s*(\? for shortcuts|─{3})|(^|\n) Gemini CLI is restarting to apply`,
    // Until its MCP servers have started, Gemini queues the prompts that it is given, and then sends them as one.
    screen_queued: String.raw`(^|\n)  Queued \(press ↑ to edit\):\n    \S`,
    screen_conversations: String.raw`(^|\n)[│ ]*Chat Sessions \(`,
    screen_reply: '^✦ ',
    screen_error: '^✕ ',
    screen_interrupted: 'Request cancelled',
    screen_refused: '^[⚠ℹ] +Agent execution (blocked|stopped): ',
    usage_limit: 'Usage limit reached for|exhausted your daily quota|[Qq]uota (exceeded|exhausted)|spend(ing)? cap',
    model_limit: String.raw`Usage limit reached for (?:all )?(\S+?)(?: models)?\.(?:\s|$)|quota on this model`,
  },
  input: {
    prompt: String.raw`^ [>*](\s|$)`,
    border: '^[▄▀─]{3}',
    placeholder: String.raw`^(Type your message or @path/to/file|Press '\w+' for \w+ mode.*)$`,
    footer_rows: 2,
    commands: String.raw`^/[\w:.?-]*(\s|$)`,
    bracketed_paste: true,
    // After a paste, Gemini treats Enter as a line break until a timer fires, and a busy machine can delay that timer
    // by any amount. So besides waiting, roam presses the `settle` keys and watches for the cursor to move.
    enter_delay_ms: 100,
    settle: ['Left', 'Right'],
    file_mention: '@{path}',
    left_leaves: true,
    clear: ['C-c'],
  },
  // Dialogs have a top border, so the text that roam reads is already all the dialog's own: any first line will do.
  dialog: {
    choose: 'arrows',
    deny: ['Escape'],
    first_line: '^',
    question: '^Answer Questions',
    text_option: '^Enter a custom value',
  },
};
