// Turns the payload of any agent CLI's hook into one common form.

import { type HookKind, hookPayloadSchema } from '../adapter-api/hooks.ts';
import { findToolTarget, tryParseJson } from '../adapter-api/lenient.ts';
import type { Request } from '../adapter-api/request.ts';
import { ALL_ADAPTERS, findAdapter } from '../adapters/find-adapter.ts';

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
  request: Request | undefined;
  model: string | undefined;
  /** Set if the event is a subagent's. Its dialogs need the user too, but its turns and its conversation are its own. */
  subagent: string | undefined;
  /** The user has left the conversation for a new one, which has no id yet. */
  isConversationLeft: boolean;
  /** The path of the transcript file. */
  transcript: string | undefined;
  /** How many background tasks the agent still has running. */
  backgroundTasks: number;
  /** How many future turns the agent has scheduled for itself. */
  schedules: number;
}

/** Says what a call does, such as `Bash: make`. The input of a tool that roam does not know is shown as JSON. */
function describeCall(name: string, input: unknown): string {
  const target = findToolTarget(input) ?? (input && Object.keys(input).length > 0 ? JSON.stringify(input) : undefined);
  return target ? `${name}: ${target}` : name;
}

/** Returns undefined if the payload is not a hook's. */
export function parseHook(payload: string): Hook | undefined {
  const { data } = hookPayloadSchema.safeParse(tryParseJson(payload));
  if (!data) return undefined;

  // A profile with `hooks = "own"` may pass on the payloads of any CLI, so for it every adapter is asked.
  const adapter = findAdapter({ hooks: data.roam_source });
  const meanings = (adapter ? [adapter] : ALL_ADAPTERS).map(({ hooks }) => hooks.interpret(data));
  const kind = meanings.find((meaning) => meaning.kind)?.kind;
  const reply = (data.last_assistant_message ?? meanings.find((meaning) => meaning.reply)?.reply)?.trim();
  const toolCall = data.tool_name && describeCall(data.tool_name, data.tool_input);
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
    request: meanings.find((meaning) => meaning.request)?.request,
    model: meanings.find((meaning) => meaning.model)?.model ?? data.model,
    subagent: data.agent_id || undefined,
    isConversationLeft: meanings.some((meaning) => meaning.isConversationLeft),
    transcript: data.transcript_path,
    backgroundTasks: data.background_tasks?.length ?? 0,
    schedules: data.session_crons?.length ?? 0,
  };
}
