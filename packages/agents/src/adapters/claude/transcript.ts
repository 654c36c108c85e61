import * as z from 'zod';
import {
  contentSchema,
  type EntryLog,
  type RecordReader,
  type Stamp,
  timeSchema,
} from '../../adapter-api/entry-log.ts';
import { lenient, text } from '../../adapter-api/lenient.ts';

const flag = lenient(z.boolean());

const blockSchema = z.object({
  type: z.string(),
  text,
  id: text,
  name: text,
  input: z.unknown().optional(),
  tool_use_id: text,
  content: contentSchema,
  is_error: flag,
});

const recordSchema = z.object({
  type: z.enum(['user', 'assistant']),
  timestamp: timeSchema,
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  message: z.object({
    content: z.preprocess(
      (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content),
      z.array(blockSchema),
    ),
  }),
});

const within = (tag: string, words: string) => new RegExp(`<${tag}>(.*?)</${tag}>`, 's').exec(words)?.[1];

/** Claude Code files its own remarks as the user's, in tags. */
function takeUserText(words: string, log: EntryLog, stamp: Stamp): void {
  const command = within('command-name', words);
  if (words.startsWith('<command-') && command)
    log.say('prompt', stamp, `${command} ${within('command-args', words) ?? ''}`);
  else if (words.startsWith('[Request interrupted')) log.say('notice', stamp, 'Interrupted');
  else if (words.startsWith('<task-notification>')) log.say('notice', stamp, within('summary', words));
  else if (words.startsWith('<bash-input>')) log.say('prompt', stamp, `!${within('bash-input', words)}`);
  else if (!/^<(local-command-|bash-std|system-reminder)/.test(words)) log.say('prompt', stamp, words);
}

export const claude: RecordReader = (record, log, place) => {
  const { data } = recordSchema.safeParse(record);
  if (!data || data.isSidechain || data.isMeta || data.isCompactSummary) return;
  const time = data.timestamp;
  for (const [index, block] of data.message.content.entries()) {
    const stamp = { id: `${place}.${index}`, time };
    if (block.type === 'tool_use' && block.id) log.call({ id: block.id, time }, block.name ?? 'Tool', block.input);
    if (block.tool_use_id) log.finish(block.tool_use_id, block.content ?? '', block.is_error);
    if (block.type !== 'text') continue;
    if (data.type === 'user') takeUserText(block.text ?? '', log, stamp);
    else log.say(data.isApiErrorMessage ? 'notice' : 'reply', stamp, block.text);
  }
};
