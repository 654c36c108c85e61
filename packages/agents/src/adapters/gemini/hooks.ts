import { basename, join } from 'node:path';
import * as z from 'zod';
import type { HookSupport } from '../../adapter-api/adapter.ts';
import type { HookKind, HookPayload } from '../../adapter-api/hooks.ts';
import { type Question, questionsSchema, type Request, withTextOption } from '../../adapter-api/request.ts';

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

const editSchema = z.object({ filePath: z.string(), fileDiff: z.string() });
const planSchema = z.object({ plan_filename: z.string() });

const YES_AND_NO = [{ label: 'Yes' }, { label: 'No' }];

function toQuestion({
  question: text,
  type,
  options,
  multiSelect,
}: z.output<typeof questionsSchema>['questions'][number]): Question {
  if (type === 'text') return { text, options: [] };
  const choices = type === 'yesno' ? YES_AND_NO : options;
  const hasAllOption = multiSelect && choices.length > 1;
  const question = hasAllOption
    ? { text, options: [...choices, { label: 'All of the above' }], allOption: choices.length }
    : { text, options: choices };
  return withTextOption({ ...question, isMultiple: multiSelect }, 'Enter a custom value');
}

function readRequest(payload: HookPayload): Request | undefined {
  const {
    hook_event_name: event,
    tool_name: tool,
    tool_input: input,
    transcript_path: transcript,
    session_id: id,
  } = payload;
  const edit = editSchema.safeParse(payload.details).data;
  if (edit) return { type: 'diff', path: edit.filePath, diff: edit.fileDiff };
  if (event !== 'BeforeTool') return undefined;
  const form = tool === 'ask_user' ? questionsSchema.safeParse(input).data : undefined;
  if (form) return { type: 'questions', questions: form.questions.map(toQuestion) };
  const plan = tool === 'exit_plan_mode' ? planSchema.safeParse(input).data : undefined;
  // The hooks name only the plan's file. It is in a folder of the conversation's own, beside the project's transcripts.
  return plan && transcript && id
    ? { type: 'plan', file: join(transcript, '../..', id, 'plans', basename(plan.plan_filename)) }
    : undefined;
}

export const hooks: HookSupport = {
  interpret(payload) {
    const { prompt_response: reply, notification_type: notification } = payload;
    return {
      kind: notification === 'ToolPermission' ? 'ask' : EVENTS.get(payload.hook_event_name),
      reply: typeof reply === 'string' && reply.trim() !== NO_REPLY ? reply : undefined,
      isConversationUnsaved: isConversationUnsaved(payload),
      request: readRequest(payload),
    };
  },
};
