import * as z from 'zod';
import type { SavedTurnEnd } from '../../adapter-api/adapter.ts';
import { contentSchema, type RecordReader, timeSchema } from '../../adapter-api/entry-log.ts';
import { lenient, optionalText, tryParseJson } from '../../adapter-api/lenient.ts';

const itemSchema = z.object({
  type: z.string(),
  id: optionalText,
  content: contentSchema,
  text: optionalText,
  aggregated_output: optionalText,
  status: optionalText,
});

const recordSchema = z.object({
  timestamp: timeSchema,
  payload: z.object({
    type: z.string(),
    call_id: optionalText,
    name: optionalText,
    arguments: optionalText,
    input: optionalText,
    output: contentSchema,
    error: lenient(z.object({ message: optionalText })),
    item: lenient(itemSchema),
  }),
});

/** The stop hook's reply leaves out a plan. */
export function readTurnEnd(records: unknown[]): SavedTurnEnd | undefined {
  const items = records.map((record) => recordSchema.safeParse(record).data?.payload.item);
  const plan = items.find((item) => item?.type === 'Plan')?.text;
  return plan === undefined ? undefined : { outcome: 'completed', plan };
}

/**
 * Prompts and replies come from the `item_completed` records, which are what Codex showed to the user. The transcript
 * also has the messages that went to the model, but those include notes that Codex added itself.
 */
export const readTranscriptRecord: RecordReader = (record, log, position) => {
  const { data } = recordSchema.safeParse(record);
  if (!data) return;
  const { type, call_id: callId, name, item, error, output, ...call } = data.payload;
  const stamp = { id: callId ?? position, time: data.timestamp };

  if (type === 'function_call') log.call(stamp, name ?? 'Tool', tryParseJson(call.arguments ?? ''));
  if (type === 'custom_tool_call') log.call(stamp, name ?? 'Tool', call.input);
  if (type.endsWith('_call_output')) log.addToolResult(stamp.id, output ?? '');
  if (type === 'turn_aborted') log.say('notice', stamp, 'Interrupted');
  if (type === 'task_complete') log.say('notice', stamp, error?.message);
  if (type !== 'item_completed' || !item) return;
  if (item.type === 'UserMessage') log.say('prompt', stamp, item.content);
  if (item.type === 'AgentMessage') log.say('reply', stamp, item.content);
  if (item.type === 'Plan') log.say('reply', stamp, item.text);
  if (item.type === 'CommandExecution' && item.id) {
    log.addToolResult(item.id, item.aggregated_output ?? '', item.status !== 'completed');
  }
};
