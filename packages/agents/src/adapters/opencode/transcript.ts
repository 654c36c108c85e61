// Reads the rows of OpenCode's table of messages. See `recordsFromQuery` in conversations.ts.

import * as z from 'zod';
import { contentSchema, type RecordReader, timeSchema } from '../../adapter-api/entry-log.ts';
import { lenient, optionalText } from '../../adapter-api/lenient.ts';

const errorSchema = lenient(z.object({ message: optionalText }));

/** A tool call and its result are one part. */
const partSchema = z.object({
  type: z.string(),
  text: optionalText,
  name: optionalText,
  state: lenient(
    z.object({ status: z.string(), input: z.unknown().optional(), content: contentSchema, error: errorSchema }),
  ),
});

const recordSchema = z.object({
  type: z.string(),
  time: z.object({ created: timeSchema }),
  text: optionalText,
  content: lenient(z.array(partSchema)),
  outcome: optionalText,
  error: errorSchema,
});

export const readTranscriptRecord: RecordReader = (record, log, position) => {
  const { data } = recordSchema.safeParse(record);
  if (!data) return;
  const { type, text, content = [], outcome, error } = data;
  const time = data.time.created;
  if (type === 'user') log.say('prompt', { id: position, time }, text);
  // An `idle` record ends each turn.
  if (type === 'idle')
    log.say('notice', { id: position, time }, outcome === 'interrupted' ? 'Interrupted' : error?.message);
  if (type !== 'assistant') return;

  for (const [index, { state, ...part }] of content.entries()) {
    const stamp = { id: `${position}.${index}`, time };
    if (part.type === 'text') log.say('reply', stamp, part.text);
    if (part.type !== 'tool' || !state) continue;
    log.call(stamp, part.name ?? 'Tool', state.input);
    if (state.status === 'completed') log.addToolResult(stamp.id, state.content ?? '');
    if (state.status === 'error') log.addToolResult(stamp.id, state.error?.message ?? '', true);
  }
};
