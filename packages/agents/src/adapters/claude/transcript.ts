import * as z from 'zod';
import type { SavedTurnEnd } from '../../adapter-api/adapter.ts';
import {
  contentSchema,
  type EntryLog,
  type EntryStamp,
  type RecordReader,
  timeSchema,
} from '../../adapter-api/entry-log.ts';
import { lenient, optionalText } from '../../adapter-api/lenient.ts';

const optionalFlag = lenient(z.boolean());

const blockSchema = z.object({
  type: z.string(),
  text: optionalText,
  id: optionalText,
  name: optionalText,
  input: z.unknown().optional(),
  tool_use_id: optionalText,
  content: contentSchema,
  is_error: optionalFlag,
});

const recordSchema = z.object({
  type: z.enum(['user', 'assistant']),
  timestamp: timeSchema,
  isSidechain: optionalFlag,
  isMeta: optionalFlag,
  isCompactSummary: optionalFlag,
  isApiErrorMessage: optionalFlag,
  message: z.object({
    content: z.preprocess(
      (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content),
      z.array(blockSchema),
    ),
  }),
});

const readTag = (tag: string, text: string) => new RegExp(`<${tag}>(.*?)</${tag}>`, 's').exec(text)?.[1];

/** Not every user message is a prompt: Claude Code also records commands and its own notes as user messages, in tags. */
function addUserText(text: string, log: EntryLog, stamp: EntryStamp): void {
  const command = readTag('command-name', text);
  if (text.startsWith('<command-') && command) {
    log.say('prompt', stamp, `${command} ${readTag('command-args', text) ?? ''}`);
  } else if (text.startsWith('[Request interrupted')) {
    log.say('notice', stamp, 'Interrupted');
  } else if (text.startsWith('<task-notification>')) {
    log.say('notice', stamp, readTag('summary', text));
  } else if (text.startsWith('<bash-input>')) {
    log.say('prompt', stamp, `!${readTag('bash-input', text)}`);
  } else if (!/^<(local-command-|bash-std|system-reminder)/.test(text)) {
    log.say('prompt', stamp, text);
  }
}

const refusalSchema = z.object({
  timestamp: timeSchema,
  promptSubmitEnding: z.object({
    ending: z.object({ kind: z.enum(['blocked_by_hook', 'stopped_by_hook']), reason: z.string().default('') }),
  }),
});

/** The screen shows a refusal too, but a long prompt pushes its reason out of sight. */
export function readTurnEnd(records: unknown[]): SavedTurnEnd | undefined {
  const refusal = records.map((record) => refusalSchema.safeParse(record).data).find(Boolean);
  const hasReplied = records.some((record) => recordSchema.safeParse(record).data?.type === 'assistant');
  return refusal && !hasReplied
    ? { outcome: 'refused', text: refusal.promptSubmitEnding.ending.reason.trim() }
    : undefined;
}

export const readTranscriptRecord: RecordReader = (record, log, position) => {
  const refusal = refusalSchema.safeParse(record).data;
  if (refusal)
    log.say(
      'notice',
      { id: position, time: refusal.timestamp },
      `Refused: ${refusal.promptSubmitEnding.ending.reason}`,
    );
  const { data } = recordSchema.safeParse(record);
  if (!data || data.isSidechain || data.isMeta || data.isCompactSummary) return;
  const time = data.timestamp;
  for (const [index, block] of data.message.content.entries()) {
    const stamp = { id: `${position}.${index}`, time };
    if (block.type === 'tool_use' && block.id) log.call({ id: block.id, time }, block.name ?? 'Tool', block.input);
    if (block.tool_use_id) log.addToolResult(block.tool_use_id, block.content ?? '', block.is_error);
    if (block.type !== 'text') continue;
    if (data.type === 'user') addUserText(block.text ?? '', log, stamp);
    else log.say(data.isApiErrorMessage ? 'notice' : 'reply', stamp, block.text);
  }
};
