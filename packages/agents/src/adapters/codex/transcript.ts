import * as z from 'zod';
import { contentSchema, type RecordReader, timeSchema } from '../../adapter-api/entry-log.ts';
import { lenient, parseJson, text } from '../../adapter-api/lenient.ts';

const recordSchema = z.object({
  timestamp: timeSchema,
  payload: z.object({
    type: z.string(),
    call_id: text,
    name: text,
    arguments: text,
    input: text,
    output: contentSchema,
    error: lenient(z.object({ message: text })),
    item: lenient(
      z.object({ type: z.string(), id: text, content: contentSchema, aggregated_output: text, status: text }),
    ),
  }),
});

/** What was said is taken from the items that Codex showed, since its messages to the model also hold its own remarks. */
export const codex: RecordReader = (record, log, place) => {
  const { data } = recordSchema.safeParse(record);
  if (!data) return;
  const { type, call_id: callId, name, item, error, output, ...call } = data.payload;
  const stamp = { id: callId ?? place, time: data.timestamp };

  if (type === 'function_call') log.call(stamp, name ?? 'Tool', parseJson(call.arguments ?? ''));
  if (type === 'custom_tool_call') log.call(stamp, name ?? 'Tool', call.input);
  if (type.endsWith('_call_output')) log.finish(stamp.id, output ?? '');
  if (type === 'turn_aborted') log.say('notice', stamp, 'Interrupted');
  if (type === 'task_complete') log.say('notice', stamp, error?.message);
  if (type !== 'item_completed' || !item) return;
  if (item.type === 'UserMessage') log.say('prompt', stamp, item.content);
  if (item.type === 'AgentMessage') log.say('reply', stamp, item.content);
  if (item.type === 'CommandExecution' && item.id)
    log.finish(item.id, item.aggregated_output ?? '', item.status !== 'completed');
};
