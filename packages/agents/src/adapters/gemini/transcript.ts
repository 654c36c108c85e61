import * as z from 'zod';
import { contentSchema, type RecordReader, timeSchema } from '../../adapter-api/entry-log.ts';
import { lenient, text } from '../../adapter-api/lenient.ts';

const resultSchema = z.object({
  functionResponse: lenient(z.object({ response: z.object({ output: text, error: text }) })),
});

const callSchema = z.object({
  id: z.string(),
  name: z.string(),
  displayName: text,
  args: z.unknown().optional(),
  status: text,
  result: lenient(z.array(resultSchema)),
});

const recordSchema = z.object({
  id: z.string(),
  type: z.string(),
  timestamp: timeSchema,
  content: contentSchema,
  displayContent: contentSchema,
  toolCalls: lenient(z.array(callSchema)),
});

/** A message is written again whenever it grows. Records that rewind the model's memory are passed over: it did happen. */
export const gemini: RecordReader = (record, log) => {
  const { data } = recordSchema.safeParse(record);
  if (!data) return;
  const { id, type, timestamp: time, content, displayContent, toolCalls = [] } = data;
  if (type === 'user' && !content?.startsWith('<session_context>'))
    log.say('prompt', { id, time }, displayContent ?? content);
  if (type === 'gemini') log.say('reply', { id, time }, content);
  if (type === 'error' || (type === 'info' && content === 'Request cancelled.'))
    log.say('notice', { id, time }, content);

  for (const call of toolCalls) {
    log.call({ id: call.id, time }, call.displayName ?? call.name, call.args);
    const response = call.result?.[0]?.functionResponse?.response;
    const output = (response?.output ?? response?.error)?.replace(
      /^<untrusted_context>\n|\n<\/untrusted_context>$/g,
      '',
    );
    if (response) log.finish(call.id, output ?? '', call.status !== 'success');
  }
};
