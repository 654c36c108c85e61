import type { HookSupport } from '../../adapter-api/adapter.ts';
import type { HookKind, HookPayload } from '../../adapter-api/hooks.ts';

const EVENTS = new Map<string, HookKind>([
  ['SessionStart', 'start'],
  ['BeforeAgent', 'prompt'],
  ['BeforeTool', 'tool'],
  ['AfterTool', 'tool-end'],
  ['AfterAgent', 'stop'],
]);

/** What Gemini gives as the reply of a turn that failed, or that only ran tools. */
const NO_REPLY = '[no response text]';

/** Gemini names a transcript after the first eight characters of the id that resumes the conversation. */
const TRANSCRIPT_NAME = /\/session-[^/]*-(?<idStart>\w{8})\.jsonl?$/;

/** When Gemini falls back to another model, its hooks get a new id, but it goes on saving under the old id. */
function isConversationUnsaved({ roam_source, session_id = '', transcript_path = '' }: HookPayload): boolean {
  const idStart = TRANSCRIPT_NAME.exec(transcript_path)?.groups?.idStart;
  return roam_source === 'gemini' && idStart !== undefined && !session_id.startsWith(idStart);
}

export const hooks: HookSupport = {
  interpret(payload) {
    const { prompt_response: reply, notification_type: notification } = payload;
    return {
      kind: notification === 'ToolPermission' ? 'ask' : EVENTS.get(payload.hook_event_name),
      reply: typeof reply === 'string' && reply.trim() !== NO_REPLY ? reply : undefined,
      isConversationUnsaved: isConversationUnsaved(payload),
    };
  },
};
