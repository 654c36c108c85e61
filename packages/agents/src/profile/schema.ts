// A profile tells roam how to launch an agent CLI, read its screen and type to it. The built-in profiles have the same
// keys as those in config.toml. Definitions are also stored with each agent, so no key may be renamed.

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
    new RegExp(source);
    return true;
  } catch {
    return false;
  }
}

const stateSchema = z.strictObject({
  /** A `working` status report with this message means that the turn is over, and only a background task still runs. */
  finished_report: pattern.optional(),
  title_working: pattern.optional(),
  title_blocked: pattern.optional(),
  title_ready: pattern.optional(),
  /** Matches a title by which roam recognises the agent in a shell, but which says nothing of its state. */
  title_name: pattern.optional(),
  screen_working: pattern.optional(),
  screen_setup: pattern.optional(),
  /** While the screen matches this, the agent is not ready, whatever else it shows. */
  screen_starting: pattern.optional(),
  /** Like `screen_starting`, but only for a launch that resumes a conversation. */
  screen_resuming: pattern.optional(),
  /** Matches while the agent holds a prompt that it was given, and has not begun yet. */
  screen_queued: pattern.optional(),
  /** Matches the agent's list of past conversations, which guests of a share link without history must not see. */
  screen_conversations: pattern.optional(),
  /** The next five patterns are matched against each line of the last turn's output. */
  screen_reply: pattern.optional(),
  screen_error: pattern.optional(),
  screen_interrupted: pattern.optional(),
  screen_refused: pattern.optional(),
  /** For an agent that may work with no `screen_working` in sight: the line that it prints when a turn is over. */
  screen_finished: pattern.optional(),
  usage_limit: pattern,
  /** Matches a usage limit that applies to one model only. Its first group, if it matches, names the model. */
  model_limit: pattern.optional(),
});

const inputSchema = z.strictObject({
  /** Matches the start of the input box's first row. Without this key, roam does not look for the box. */
  prompt: pattern.optional(),
  border: pattern.optional(),
  /** Matches a hint in the empty box that is not dim, and so looks like typed text. */
  placeholder: pattern.optional(),
  /** For an agent that may leave its cursor below the box: the most rows of text that can lie between the two. */
  footer_rows: count.optional(),
  /** Matches text that the agent would run as a command even with a space before it. */
  commands: pattern.optional(),
  /** The agent turns on bracketed paste, and is not ready for a message until it has done so. */
  bracketed_paste: z.boolean().optional(),
  paste_lines: count.min(1).optional(),
  paste_characters: count.min(1).optional(),
  enter_delay_ms: count.max(10_000),
  /** Keys that move the cursor and move it back. Once the cursor has followed them, the agent has taken in the paste. */
  settle: keys.optional(),
  /** Dim text in the box after a turn is a reply that the agent suggests, unless the text matches `hint`. */
  suggests: z.boolean().optional(),
  hint: pattern.optional(),
  /** How a message refers to a file, such as "@{path}". */
  file_mention: z.string().includes('{path}', 'must have {path} in it').optional(),
  /** ← in the empty box leaves the session, and is not typed. */
  left_leaves: z.boolean().optional(),
  submit: keys,
  interrupt: keys,
  clear: keys.optional(),
});

const dialogSchema = z.strictObject({
  choose: z.enum(['digit', 'digit-enter', 'arrows']),
  approve: keys.optional(),
  deny: keys.optional(),
  question: pattern.optional(),
  /** Matches the first line of a dialog. Guests of a conversation link are shown nothing from above that line. */
  first_line: pattern.optional(),
  /** Matches the option that takes free text. `text_keys` are the keys that then open its text field. */
  text_option: pattern.optional(),
  text_keys: keys.optional(),
  /** Matches the part of a dialog's text that changes while the dialog stays open, such as a countdown. */
  changing: pattern.optional(),
});

const launchSchema = z.strictObject({
  command: words.min(1, WORDS_RULE),
  env: variables.optional(),
  model: z.string().optional(),
  model_args: words.optional(),
  subagent_args: words.optional(),
  subagent_prefix: z.string().optional(),
  /** Globs for the files that define subagents and skills, relative to a project or to the home folder. */
  subagent_files: words.optional(),
  skill_files: words.optional(),
  skill_prefix: z.string().optional(),
  inline_args: words.optional(),
  inline_env: variables.optional(),
  new_args: words.optional(),
  resume_args: words.optional(),
  resume_latest_args: words.optional(),
  /** For a CLI that is not built in: the files and folders in the home folder that hold `{conversation}`. A move copies them. */
  conversation_files: words.optional(),
  /** The mode that the command runs in, for a command whose flags do not show it. */
  permission_mode: z.enum(PERMISSION_MODES).optional(),
  permission_args: z.partialRecord(z.enum(PERMISSION_MODES), words).optional(),
  /** The `app` field of the agent's status reports, by which roam recognises it in a shell. */
  app: z.string().optional(),
  tested_versions: z.array(z.string()).optional(),
  /** `roam doctor` counts the CLI as signed in if a variable is set, a home file exists, or it succeeds with `args`. */
  signed_in: z
    .strictObject({ env: words, files: words, args: words, output: pattern, remedy: z.string() })
    .partial()
    .optional(),
});

/** `cliNames` are the agent CLIs that have an adapter. They are passed in, because the adapters import this file. */
export function createDefinitionSchema(cliNames: string[]) {
  return launchSchema.partial().extend({
    /** Which CLI's hooks and transcript the program has. `own` is for a program that calls roam's hook itself. */
    hooks: z.enum<string[]>([...cliNames, 'own']).optional(),
    /** Which CLI's flags to use for giving the agent roam's MCP tools. */
    mcp: z.literal([...cliNames, false] as (string | false)[]).optional(),
    extends: z.enum(cliNames).optional(),
    state: stateSchema.partial().optional(),
    input: inputSchema.partial().optional(),
    dialog: dialogSchema.partial().optional(),
  });
}

/** A profile as it is written in config.toml, where every key is optional. */
export type Definition = z.infer<ReturnType<typeof createDefinitionSchema>>;

/** A definition with its defaults filled in. See `resolveProfile`. */
export type Profile = z.infer<typeof launchSchema> &
  Pick<Definition, 'hooks' | 'mcp'> & {
    name: string;
    state: z.infer<typeof stateSchema>;
    input: z.infer<typeof inputSchema>;
    dialog: z.infer<typeof dialogSchema>;
  };

/** Tests text against one of a profile's patterns. Returns false if the profile does not set that pattern. */
export function matches(source: string | undefined, text: string): boolean {
  return source !== undefined && new RegExp(source).test(text);
}
