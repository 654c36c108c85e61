// What the three agents' hooks say, in one vocabulary.

import * as z from 'zod';
import { lenient, parseJson, targetOf, text } from './adapter-api/lenient.ts';

const payloadSchema = z.object({
  roam_source: z.string(),
  hook_event_name: z.string(),
  session_id: lenient(z.string().regex(/^\w[\w.-]{0,199}$/)),
  source: text,
  permission_mode: text,
  prompt: text,
  tool_name: text,
  tool_input: z.unknown().optional(),
  transcript_path: text,
  notification_type: text,
  last_assistant_message: text,
  prompt_response: text,
  background_tasks: lenient(z.array(z.unknown())),
  session_crons: lenient(z.array(z.unknown())),
});

type Moment = 'start' | 'prompt' | 'tool' | 'ask' | 'tool-end' | 'stop' | 'failure' | 'interrupt';

// biome-ignore format: Claude Code's and Codex's name, then Gemini's
const MOMENTS = new Map<string, Moment>([
  ['SessionStart', 'start'],
  ['UserPromptSubmit', 'prompt'], ['BeforeAgent', 'prompt'],
  ['PreToolUse', 'tool'], ['BeforeTool', 'tool'],
  ['PermissionRequest', 'ask'],
  ['PostToolUse', 'tool-end'], ['PostToolUseFailure', 'tool-end'], ['AfterTool', 'tool-end'],
  ['Stop', 'stop'], ['AfterAgent', 'stop'],
  ['StopFailure', 'failure'],
  ['Interrupt', 'interrupt'],
]);

/** Gemini's reply to a turn that failed, and to one that only ran tools. */
const NO_REPLY = '[no response text]';

export interface Hook {
  /** Which kind of agent ran it. */
  source: string;
  name: string;
  moment: Moment | undefined;
  conversation: string | undefined;
  isResumed: boolean;
  permissionMode: string | undefined;
  /** The prompt, the tool call, the reply or the error. */
  text: string | undefined;
  tool: { name: string; input: unknown } | undefined;
  transcript: string | undefined;
  backgroundTasks: number;
  schedules: number;
}

/** Gemini names a conversation's file after the first eight characters of the id that resumes it. */
const GEMINI_TRANSCRIPT = /\/session-[^/]*-(?<idStart>\w{8})\.jsonl?$/;

/** When Gemini falls back to another model, its hooks get a new id under which nothing is saved. That id is left out. */
function savedConversation({ roam_source, session_id, transcript_path }: z.infer<typeof payloadSchema>) {
  const file = roam_source === 'gemini' ? GEMINI_TRANSCRIPT.exec(transcript_path ?? '') : null;
  return session_id?.startsWith(file?.groups?.idStart ?? '') ? session_id : undefined;
}

export function parseHook(payload: string): Hook | undefined {
  const { data } = payloadSchema.safeParse(parseJson(payload));
  if (!data) return undefined;
  const moment = data.notification_type === 'ToolPermission' ? 'ask' : MOMENTS.get(data.hook_event_name);
  const target = targetOf(data.tool_input);
  const tool = data.tool_name && (target ? `${data.tool_name}: ${target}` : data.tool_name);
  const reply = (data.last_assistant_message ?? data.prompt_response)?.trim();
  return {
    source: data.roam_source,
    name: data.hook_event_name,
    moment,
    conversation: savedConversation(data),
    isResumed: data.source === 'resume' || data.source === 'compact',
    permissionMode: data.permission_mode,
    text: (moment === 'prompt' ? data.prompt : (tool ?? (reply === NO_REPLY ? undefined : reply))) || undefined,
    tool: data.tool_name ? { name: data.tool_name, input: data.tool_input } : undefined,
    transcript: data.transcript_path,
    backgroundTasks: data.background_tasks?.length ?? 0,
    schedules: data.session_crons?.length ?? 0,
  };
}
