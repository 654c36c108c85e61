// A profile is data: the built-in ones have the same shape as those in config.toml.

import { systemText } from '@roam/protocol/schemas';
import { PERMISSION_MODES } from '@roam/protocol/states';
import * as z from 'zod';

const WORDS_RULE = 'must be a list of words, such as ["my-agent", "--flag"]';
const words = z.array(systemText, WORDS_RULE);
const variables = z.record(z.string().regex(/^[^=\0]+$/), z.string('must be text in quotes').pipe(systemText));
const keys = z.array(z.string(), 'must be a list of key names, such as ["Escape"]').min(1);
const pattern = z.string().refine(isPattern, 'must be a regular expression');
const count = z.int().nonnegative();

function isPattern(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

const stateSchema = z.strictObject({
  /** A `working` report with this message means that only a background task is left. */
  finished_report: pattern.optional(),
  title_working: pattern.optional(),
  title_blocked: pattern.optional(),
  title_ready: pattern.optional(),
  screen_working: pattern.optional(),
  screen_setup: pattern.optional(),
  /** It is not ready, whatever else the screen shows. The second counts only in a launch that resumes. */
  screen_starting: pattern.optional(),
  screen_resuming: pattern.optional(),
  /** Its list of conversations to resume, which guests of a link without history must not see. */
  screen_conversations: pattern.optional(),
  /** These three match a line of the last turn's output. */
  screen_reply: pattern.optional(),
  screen_error: pattern.optional(),
  screen_interrupted: pattern.optional(),
  usage_limit: pattern,
});

const inputSchema = z.strictObject({
  /** What starts the first row of the input box. Without it the box is not read. */
  prompt: pattern.optional(),
  border: pattern.optional(),
  /** A hint that is drawn like typed text. */
  placeholder: pattern.optional(),
  /** For an agent that may leave its cursor under the box: how many rows can lie between. */
  footer_rows: count.optional(),
  /** Text that the agent would take for a command, even after a space. */
  commands: pattern.optional(),
  /** It turns bracketed paste on, so it is not ready before it has. */
  bracketed_paste: z.boolean().optional(),
  paste_lines: count.min(1).optional(),
  paste_characters: count.min(1).optional(),
  enter_delay_ms: count.max(10_000),
  /** Keys that move the cursor and bring it back. An agent that has shown each has got past the paste. */
  settle: keys.optional(),
  /** Dim text in the box after a turn is a reply that it suggests, unless it fits `hint`. */
  suggests: z.boolean().optional(),
  hint: pattern.optional(),
  /** How a message names a file, such as "@{path}". */
  file_mention: z.string().includes('{path}', 'must have {path} in it').optional(),
  interrupt: keys,
  clear: keys.optional(),
});

const dialogSchema = z.strictObject({
  choose: z.enum(['digit', 'digit-enter', 'arrows']),
  approve: keys.optional(),
  deny: keys.optional(),
  question: pattern.optional(),
  /** Where a dialog's own text begins. Guests of a conversation link get nothing from above that line. */
  first_line: pattern.optional(),
  /** The option that takes free text, and the keys that then open its field. */
  text_option: pattern.optional(),
  text_keys: keys.optional(),
});

const launchSchema = z.strictObject({
  command: words.min(1, WORDS_RULE),
  env: variables.optional(),
  model: z.string().optional(),
  model_args: words.optional(),
  subagent_args: words.optional(),
  subagent_prefix: z.string().optional(),
  /** Where subagents and skills are defined, within a project or the home folder. */
  subagent_files: words.optional(),
  skill_files: words.optional(),
  skill_prefix: z.string().optional(),
  inline_args: words.optional(),
  inline_env: variables.optional(),
  new_args: words.optional(),
  resume_args: words.optional(),
  resume_latest_args: words.optional(),
  /** What the command may do as it stands, where its flags do not show that. */
  permission_mode: z.enum(PERMISSION_MODES).optional(),
  permission_args: z.partialRecord(z.enum(PERMISSION_MODES), words).optional(),
  hooks: z.enum(['claude', 'codex', 'gemini', 'own']).optional(),
  /** Whose flags give it roam's tools. */
  mcp: z.literal(['claude', 'codex', 'gemini', false]).optional(),
  /** The `app` in its status reports. */
  app: z.string().optional(),
  tested_versions: z.array(z.string()).optional(),
  /** For `roam doctor`. Any one of these shows it: a variable, a file in the home folder, or success with these arguments. */
  signed_in: z.strictObject({ env: words, files: words, args: words, remedy: z.string() }).partial().optional(),
});

export const definitionSchema = launchSchema.partial().extend({
  extends: z.enum(['claude', 'codex', 'gemini']).optional(),
  state: stateSchema.partial().optional(),
  input: inputSchema.partial().optional(),
  dialog: dialogSchema.partial().optional(),
});

/** A profile as someone writes it. */
export type Definition = z.infer<typeof definitionSchema>;

export type Profile = z.infer<typeof launchSchema> & {
  name: string;
  state: z.infer<typeof stateSchema>;
  input: z.infer<typeof inputSchema>;
  dialog: z.infer<typeof dialogSchema>;
};

/** Whether the profile has this pattern, and the text fits it. */
export function matches(source: string | undefined, text: string): boolean {
  return source !== undefined && new RegExp(source).test(text);
}
