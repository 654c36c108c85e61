import * as z from 'zod';
import { contentSchema, type RecordReader, timeSchema } from '../../adapter-api/entry-log.ts';
import { lenient, optionalText } from '../../adapter-api/lenient.ts';

const callSchema = z.object({ type: z.literal('toolCall'), id: z.string(), name: z.string(), arguments: z.unknown() });

const recordSchema = z.object({
  type: z.literal('message'),
  timestamp: timeSchema,
  message: z.object({
    role: z.string(),
    content: z.unknown().optional(),
    command: optionalText,
    toolCallId: optionalText,
    isError: lenient(z.boolean()),
    stopReason: optionalText,
    errorMessage: optionalText,
  }),
});

export const readTranscriptRecord: RecordReader = (record, log, position) => {
  const { data } = recordSchema.safeParse(record);
  if (!data) return;
  const { role, content, command, toolCallId, isError, stopReason, errorMessage } = data.message;
  const time = data.timestamp;
  const text = contentSchema.parse(content);
  if (role === 'user') log.say('prompt', { id: position, time }, text);
  if (role === 'bashExecution') log.say('prompt', { id: position, time }, `!${command}`);
  if (role === 'toolResult' && toolCallId) log.addToolResult(toolCallId, text ?? '', isError);
  if (role !== 'assistant') return;

  log.say('reply', { id: position, time }, text);
  for (const call of [content].flat().flatMap((part) => callSchema.safeParse(part).data ?? []))
    log.call({ id: call.id, time }, call.name, call.arguments);
  log.say('notice', { id: `${position}.end`, time }, stopReason === 'aborted' ? 'Interrupted' : errorMessage);
};
