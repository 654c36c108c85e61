import * as z from 'zod';
import { COMPACTED, contentSchema, type RecordReader, timeSchema } from '../../adapter-api/entry-log.ts';
import { lenient, optionalText } from '../../adapter-api/lenient.ts';

const resultSchema = z.object({
  functionResponse: lenient(z.object({ response: z.object({ output: optionalText, error: optionalText }) })),
});

const callSchema = z.object({
  id: z.string(),
  name: z.string(),
  displayName: optionalText,
  args: z.unknown().optional(),
  status: optionalText,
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

/** The tags that Gemini puts around a tool's output, for the model. */
const OUTPUT_WRAPPER = /^<untrusted_context>\n|\n<\/untrusted_context>$/g;

/** A compression saves its summary as a user message, and then this reply, which no model wrote. */
const SUMMARY_END = /<\/state_snapshot>[\s`]*$/;
const SUMMARY_REPLY = 'Got it. Thanks for the additional context!';

/**
 * Gemini writes a message again, under the same id, whenever the message grows. Records that rewind the conversation
 * are ignored: the model forgets those turns, but they did happen.
 */
export const readTranscriptRecord: RecordReader = (record, log) => {
  const { data } = recordSchema.safeParse(record);
  if (!data) return;
  const { id, type, timestamp: time, content, displayContent, toolCalls = [] } = data;
  const stamp = { id, time };
  if (type === 'user' && !displayContent && SUMMARY_END.test(content ?? '')) log.say('notice', stamp, COMPACTED);
  else if (type === 'user' && !content?.startsWith('<session_context>'))
    log.say('prompt', stamp, displayContent ?? content);
  if (type === 'gemini' && content !== SUMMARY_REPLY) log.say('reply', stamp, content);
  if (type === 'error' || (type === 'info' && content === 'Request cancelled.')) log.say('notice', stamp, content);

  for (const call of toolCalls) {
    log.call({ id: call.id, time }, call.displayName ?? call.name, call.args);
    const response = call.result?.[0]?.functionResponse?.response;
    if (!response) continue;
    const output = response.output ?? response.error ?? '';
    log.addToolResult(call.id, output.replace(OUTPUT_WRAPPER, ''), call.status !== 'success');
  }
};
