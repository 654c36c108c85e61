import * as z from 'zod';
import type { HookSupport } from '../../adapter-api/adapter.ts';
import { type HookPayload, PLUGIN_HOOK_EVENTS } from '../../adapter-api/hooks.ts';
import { lenient, optionalText } from '../../adapter-api/lenient.ts';
import { type Question, type Request, withTextOption } from '../../adapter-api/request.ts';

const editSchema = z.object({ files: z.array(z.object({ file: z.string(), patch: z.string() })).min(1) });

const fieldSchema = z.object({
  key: z.string(),
  type: optionalText,
  title: optionalText,
  description: optionalText,
  custom: lenient(z.boolean()),
  options: z.array(z.object({ label: z.string(), description: optionalText })).default([]),
});

/** Both the agent's questions and an MCP server's are a form. */
const formSchema = z.object({ fields: z.array(fieldSchema).min(1) });

function toQuestion({
  key,
  type = '',
  title = key,
  description = title,
  custom,
  options,
}: z.output<typeof fieldSchema>): Question {
  const choices =
    type === 'boolean'
      ? [{ label: 'Yes' }, { label: 'No' }]
      : options.map(({ label, description: detail }) => ({ label, detail }));
  const question = { text: description, options: choices, isMultiple: /multi|array/.test(type) };
  return custom && choices.length > 0 ? withTextOption(question, 'Type your own answer') : question;
}

function readRequest({ form, metadata }: HookPayload): Request | undefined {
  const fields = formSchema.safeParse(form).data?.fields;
  if (fields) return { type: 'questions', questions: fields.map(toQuestion) };
  const files = editSchema.safeParse(metadata).data?.files;
  const diff = files?.map(({ patch }) => patch.replace(/^Index: .*\n=+\n/, '').trimEnd()).join('\n');
  return diff === undefined ? undefined : { type: 'diff', path: files?.[0]?.file ?? '', diff };
}

export const hooks: HookSupport = {
  interpret: (payload) => ({
    kind: PLUGIN_HOOK_EVENTS.get(payload.hook_event_name),
    request: readRequest(payload),
    isConversationLeft: payload.hook_event_name === 'SessionLeft',
  }),
};
