import * as z from 'zod';
import type { SavedTurnEnd } from '../../adapter-api/adapter.ts';
import { type RecordReader, timeSchema } from '../../adapter-api/entry-log.ts';
import { lenient, optionalText } from '../../adapter-api/lenient.ts';

/** A subagent's records are in the same file, with an `agentId`. */
const recordSchema = z.object({
  type: z.string(),
  timestamp: timeSchema,
  agentId: z.undefined().optional(),
  data: z.object({
    content: optionalText,
    message: optionalText,
    toolCallId: optionalText,
    toolName: optionalText,
    arguments: z.unknown().optional(),
    success: lenient(z.boolean()),
    result: lenient(z.object({ content: optionalText })),
    error: lenient(z.object({ message: optionalText })),
    hookType: optionalText,
    output: lenient(z.object({ decision: optionalText, reason: optionalText })),
  }),
});

type SavedEvent = z.output<typeof recordSchema>;

/** Returns the reason, if the record says that one of the user's hooks has refused a prompt. */
function refusalIn({ type, data: { hookType = '', output } }: SavedEvent): string | undefined {
  const isRefusal = type === 'hook.end' && /prompt/i.test(hookType) && output?.decision === 'block';
  return isRefusal ? (output.reason ?? '') : undefined;
}

export function readTurnEnd(records: unknown[]): SavedTurnEnd | undefined {
  for (const record of records.flatMap((one) => recordSchema.safeParse(one).data ?? [])) {
    const { type, data } = record;
    const refusal = refusalIn(record);
    if (refusal !== undefined) return { outcome: 'refused', text: refusal };
    if (type === 'abort') return { outcome: 'interrupted' };
    if (type === 'session.error') return { outcome: 'failed', text: data.message };
    if (type === 'assistant.message' && data.content) return { outcome: 'completed', text: data.content };
    // The rest of the turn has not been written yet.
    if (type === 'user.message' || type.startsWith('tool.')) return undefined;
  }
  return undefined;
}

export const readTranscriptRecord: RecordReader = (unparsed, log, position) => {
  const record = recordSchema.safeParse(unparsed).data;
  if (!record) return;
  const { type, data, timestamp: time } = record;
  const stamp = { id: position, time };
  const refusal = refusalIn(record);
  if (refusal !== undefined) log.say('notice', stamp, `Refused: ${refusal}`);
  if (type === 'user.message' && !data.content?.startsWith('<system_notification>'))
    log.say('prompt', stamp, data.content);
  if (type === 'assistant.message') log.say('reply', stamp, data.content);
  if (type === 'session.error') log.say('notice', stamp, data.message);
  if (type === 'abort') log.say('notice', stamp, 'Interrupted');
  if (!data.toolCallId) return;
  if (type === 'tool.execution_start') log.call({ id: data.toolCallId, time }, data.toolName ?? 'Tool', data.arguments);
  if (type === 'tool.execution_complete')
    log.addToolResult(data.toolCallId, data.result?.content ?? data.error?.message ?? '', data.success === false);
};
