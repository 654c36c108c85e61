import * as z from 'zod';
import type { HookSupport } from '../../adapter-api/adapter.ts';
import type { HookKind, HookPayload } from '../../adapter-api/hooks.ts';
import { lenient, optionalText } from '../../adapter-api/lenient.ts';
import { type Question, type Request, withTextOption } from '../../adapter-api/request.ts';

const EVENTS = new Map<string, HookKind>([
  ['SessionStart', 'start'],
  ['UserPromptSubmit', 'prompt'],
  ['PreToolUse', 'tool'],
  ['PostToolUse', 'tool-end'],
  ['PostToolUseFailure', 'tool-end'],
  ['Stop', 'stop'],
]);

/** PermissionRequest has an edit's diff, but it also runs for calls that get no dialog. Notification runs only for dialogs. */
export const SUBSCRIBED_EVENTS = [...EVENTS.keys(), 'PermissionRequest', 'Notification'];

const DIALOG_NOTIFICATIONS: unknown[] = ['permission_prompt', 'elicitation_dialog'];

export const OTHER_OPTION = 'Other';

/** The title of a conversation that has had no prompt. */
const PLAIN_TITLE = 'GitHub Copilot';

const titledValues = lenient(
  z.array(z.object({ title: z.string() })).transform((values) => values.map(({ title }) => title)),
);
const valuesSchema = z.object({ enum: lenient(z.array(z.coerce.string())), oneOf: titledValues, anyOf: titledValues });
const fieldSchema = valuesSchema.extend({
  type: optionalText,
  title: optionalText,
  description: optionalText,
  items: lenient(valuesSchema),
});

/** Copilot's questions are always a form, which a JSON schema describes. */
const formSchema = z.object({
  message: z.string(),
  requestedSchema: z.object({ properties: z.record(z.string(), fieldSchema) }),
});
const planSchema = z.object({ summary: z.string() });
const editSchema = z.object({ file_path: z.string(), diff: z.string() });

function toQuestion(message: string, [name, field]: [string, z.output<typeof fieldSchema>]): Question {
  const values = field.items ?? field;
  const labels = field.type === 'boolean' ? ['Yes', 'No'] : (values.enum ?? values.oneOf ?? values.anyOf ?? []);
  const { title = name, description } = field;
  const clue = [title + (labels.length > 0 ? ':' : ''), description].filter(Boolean).join('\n');
  const question = {
    text: `${message}\n${clue}`,
    clue,
    options: labels.map((label) => ({ label })),
    isMultiple: field.type === 'array',
  };
  return labels.length > 0 ? withTextOption(question, OTHER_OPTION) : question;
}

function readRequest({
  hook_event_name: event,
  tool_name: tool,
  tool_input: input,
  toolInput,
}: HookPayload): Request | undefined {
  const edit = editSchema.safeParse(toolInput).data;
  if (edit) return { type: 'diff', path: edit.file_path, diff: edit.diff };
  if (event !== 'PreToolUse') return undefined;
  const plan = tool === 'exit_plan_mode' ? planSchema.safeParse(input).data : undefined;
  if (plan) return { type: 'plan', text: plan.summary };
  const form = tool === 'AskUserQuestion' ? formSchema.safeParse(input).data : undefined;
  const questions =
    form && Object.entries(form.requestedSchema.properties).map((field) => toQuestion(form.message, field));
  return questions?.length ? { type: 'questions', questions } : undefined;
}

export const hooks: HookSupport = {
  interpret: (payload) => ({
    kind: DIALOG_NOTIFICATIONS.includes(payload.notification_type) ? 'ask' : EVENTS.get(payload.hook_event_name),
    request: readRequest(payload),
  }),
  conversationInTitle: (title, previousTitle) =>
    title === PLAIN_TITLE && previousTitle.endsWith(` - ${PLAIN_TITLE}`) ? '' : undefined,
};
