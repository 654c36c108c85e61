// Turns the payload of any agent CLI's hook into one common form.

import { type HookKind, hookPayloadSchema } from './adapter-api/hooks.ts';
import { findToolTarget, tryParseJson } from './adapter-api/lenient.ts';
import { ALL_ADAPTERS } from './adapters/registry.ts';

export interface Hook {
  /** Which CLI ran the hook, as a profile's `hooks` key names it. */
  source: string;
  /** The CLI's own name for the event. */
  name: string;
  moment: HookKind | undefined;
  /** The id that resumes the conversation. */
  conversation: string | undefined;
  isResumed: boolean;
  permissionMode: string | undefined;
  /** The prompt, the tool call, the reply or the error, depending on the kind of hook. */
  text: string | undefined;
  tool: { name: string; input: unknown } | undefined;
  /** The path of the transcript file. */
  transcript: string | undefined;
  /** How many background tasks the agent still has running. */
  backgroundTasks: number;
  /** How many future turns the agent has scheduled for itself. */
  schedules: number;
}

/** Returns undefined if the payload is not a hook's. */
export function parseHook(payload: string): Hook | undefined {
  const { data } = hookPayloadSchema.safeParse(tryParseJson(payload));
  if (!data) return undefined;

  // Every adapter is asked, because a profile with `hooks = "own"` may pass on the payloads of any CLI.
  const meanings = ALL_ADAPTERS.map((adapter) => adapter.hooks.interpret(data));
  const kind = meanings.find((meaning) => meaning.kind)?.kind;
  const reply = (data.last_assistant_message ?? meanings.find((meaning) => meaning.reply)?.reply)?.trim();
  const target = findToolTarget(data.tool_input);
  const toolCall = data.tool_name && (target ? `${data.tool_name}: ${target}` : data.tool_name);
  const text = kind === 'prompt' ? data.prompt : (toolCall ?? reply);
  return {
    source: data.roam_source,
    name: data.hook_event_name,
    moment: kind,
    conversation: meanings.some((meaning) => meaning.isConversationUnsaved) ? undefined : data.session_id,
    isResumed: data.source === 'resume' || data.source === 'compact',
    permissionMode: data.permission_mode,
    text: text || undefined,
    tool: data.tool_name ? { name: data.tool_name, input: data.tool_input } : undefined,
    transcript: data.transcript_path,
    backgroundTasks: data.background_tasks?.length ?? 0,
    schedules: data.session_crons?.length ?? 0,
  };
}
