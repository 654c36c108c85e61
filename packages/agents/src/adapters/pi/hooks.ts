import { resolve } from 'node:path';
import * as z from 'zod';
import type { HookSupport } from '../../adapter-api/adapter.ts';
import { type HookPayload, PLUGIN_HOOK_EVENTS } from '../../adapter-api/hooks.ts';
import { lenient, optionalText } from '../../adapter-api/lenient.ts';
import { type Question, type Request, withTextOption } from '../../adapter-api/request.ts';

const editSchema = z.object({
  path: z.string(),
  edits: z.array(z.object({ oldText: z.string(), newText: z.string() })),
});
const writeSchema = z.object({ path: z.string(), content: z.string() });

/** The tools of pi's example extensions `question` and `questionnaire`, which many users have. */
const optionsSchema = z.array(z.object({ label: z.string(), description: optionalText }));
const questionSchema = z.object({ question: z.string(), options: optionsSchema });
const questionnaireSchema = z.object({
  questions: z.array(z.object({ prompt: z.string(), options: optionsSchema, allowOther: lenient(z.boolean()) })).min(1),
});

function toQuestion(text: string, options: z.output<typeof optionsSchema>, allowsText = true): Question {
  const question = { text, options: options.map(({ label, description }) => ({ label, detail: description })) };
  return allowsText ? withTextOption(question, 'Type something.') : question;
}

function readQuestions({ tool_name: tool, tool_input: input }: HookPayload): Request | undefined {
  const single = tool === 'question' ? questionSchema.safeParse(input).data : undefined;
  if (single) return { type: 'questions', questions: [toQuestion(single.question, single.options)] };
  const form = tool === 'questionnaire' ? questionnaireSchema.safeParse(input).data : undefined;
  const questions = form?.questions.map(({ prompt, options, allowOther }) => toQuestion(prompt, options, allowOther));
  return questions && { type: 'questions', questions };
}

function readEdit({ tool_name: tool, tool_input: input, cwd }: HookPayload): Request | undefined {
  const edit = tool === 'edit' ? editSchema.safeParse(input).data : undefined;
  if (edit)
    return {
      type: 'edit',
      path: resolve(`${cwd}`, edit.path),
      edits: edit.edits.map(({ oldText, newText }) => ({ before: oldText, after: newText })),
    };
  const write = tool === 'write' ? writeSchema.safeParse(input).data : undefined;
  return write && { type: 'write', path: resolve(`${cwd}`, write.path), content: write.content };
}

export const hooks: HookSupport = {
  interpret(payload) {
    const kind = PLUGIN_HOOK_EVENTS.get(payload.hook_event_name);
    return { kind, request: kind === 'tool' ? readQuestions(payload) : kind === 'ask' ? readEdit(payload) : undefined };
  },
};
