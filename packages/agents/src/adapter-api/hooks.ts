// What the adapters share for hooks. A hook is a command that an agent CLI runs at events such as a prompt or a tool
// call, with a JSON payload on its standard input.

import * as z from 'zod';
import { lenient, optionalText } from './lenient.ts';
import type { Request } from './request.ts';

/** The fields that are read in the same way for every CLI. Other fields are kept, for the adapters to interpret. */
export const hookPayloadSchema = z.looseObject({
  /** Added by roam's hook program: the profile's `hooks` value. */
  roam_source: z.string(),
  hook_event_name: z.string().default(''),
  session_id: lenient(z.string().regex(/^\w[\w.-]{0,199}$/)),
  /** Set if the event is a subagent's. */
  agent_id: optionalText,
  source: optionalText,
  model: optionalText,
  permission_mode: optionalText,
  prompt: optionalText,
  tool_name: optionalText,
  tool_input: z.unknown().optional(),
  transcript_path: optionalText,
  last_assistant_message: optionalText,
  background_tasks: lenient(z.array(z.unknown())),
  session_crons: lenient(z.array(z.unknown())),
});

export type HookPayload = z.infer<typeof hookPayloadSchema>;

/** What has happened, whatever the CLI calls the event. `ask` is a request for permission. */
export type HookKind = 'start' | 'prompt' | 'tool' | 'ask' | 'tool-end' | 'stop' | 'failure' | 'interrupt';

/** What one adapter recognises in a payload. */
export interface HookMeaning {
  kind?: HookKind;
  /** The agent's reply, if the CLI does not put it in `last_assistant_message`. */
  reply?: string;
  /** Nothing is saved under the payload's `session_id`, so that id could not be resumed. */
  isConversationUnsaved?: boolean;
  /** The user has left the conversation for a new one, which has no id yet. */
  isConversationLeft?: boolean;
  /** The model, if the CLI does not put it in `model`. */
  model?: string;
  /** What the CLI is about to show in a dialog. */
  request?: Request;
}

/** The events that more than one CLI has, under the same names. */
export const COMMON_HOOK_EVENTS: [name: string, kind: HookKind][] = [
  ['SessionStart', 'start'],
  ['UserPromptSubmit', 'prompt'],
  ['PreToolUse', 'tool'],
  ['PermissionRequest', 'ask'],
  ['PostToolUse', 'tool-end'],
  ['Stop', 'stop'],
];

/** The events that roam's own plugins send, for the CLIs that have no hooks. */
export const PLUGIN_HOOK_EVENTS = new Map<string, HookKind>([
  ...COMMON_HOOK_EVENTS,
  ['StopFailure', 'failure'],
  ['Interrupt', 'interrupt'],
]);

export const HOOK_TIMEOUT_SECONDS = 10;

/** Returns the shell line that runs roam's hook. The agent's shell expands the variable, so no path needs quoting. */
export const hookCommand = (source: string) => `"$ROAM_HOME/hook" ${source}`;

/** Returns the `hooks` table of a settings file that runs the same hook at each of the events. */
export const hookTable = (events: string[], hook: object) =>
  Object.fromEntries(events.map((event) => [event, [{ hooks: [hook] }]]));
