import * as z from 'zod';
import type { HookSupport } from '../../adapter-api/adapter.ts';
import { COMMON_HOOK_EVENTS, type HookKind, type HookPayload } from '../../adapter-api/hooks.ts';
import { optionalText } from '../../adapter-api/lenient.ts';
import { questionsSchema, type Request, withTextOption } from '../../adapter-api/request.ts';

const EVENTS = new Map<string, HookKind>([
  ...COMMON_HOOK_EVENTS,
  ['PostToolUseFailure', 'tool-end'],
  ['StopFailure', 'failure'],
  ['Elicitation', 'ask'],
]);

export const SUBSCRIBED_EVENTS = [...EVENTS.keys(), 'PostModelSwitch'];

const editSchema = z.object({
  file_path: z.string(),
  old_string: z.string(),
  new_string: z.string(),
  replace_all: z.unknown().optional(),
});
const writeSchema = z.object({ file_path: z.string(), content: z.string() });
const planSchema = z.object({ plan: z.string() });

function readRequest({ tool_name: tool, tool_input: input }: HookPayload): Request | undefined {
  if (tool === 'AskUserQuestion') {
    const questions = questionsSchema
      .safeParse(input)
      .data?.questions.map(({ question, options, multiSelect }) =>
        withTextOption({ text: question, options, isMultiple: multiSelect }, 'Type something else'),
      );
    return questions && { type: 'questions', questions };
  }
  const plan = tool === 'ExitPlanMode' ? planSchema.safeParse(input).data : undefined;
  if (plan) return { type: 'plan', text: plan.plan };
  const edit = tool === 'Edit' ? editSchema.safeParse(input).data : undefined;
  if (edit) {
    const { file_path: path, old_string: before, new_string: after, replace_all: isEverywhere } = edit;
    return { type: 'edit', path, edits: [{ before, after, isEverywhere: `${isEverywhere}` === 'true' }] };
  }
  const write = tool === 'Write' ? writeSchema.safeParse(input).data : undefined;
  return write && { type: 'write', path: write.file_path, content: write.content };
}

export const hooks: HookSupport = {
  interpret(payload) {
    const kind = EVENTS.get(payload.hook_event_name);
    // Only a request for permission has the whole of a plan or an edit. See apps/holder/src/hook.ts.
    const isWhole = kind === 'ask' || (kind === 'tool' && payload.tool_name === 'AskUserQuestion');
    return { kind, model: optionalText.parse(payload.to_model), request: isWhole ? readRequest(payload) : undefined };
  },
  reportsSchedules: true,
};
