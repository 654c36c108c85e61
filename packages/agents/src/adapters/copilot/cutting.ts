import { join } from 'node:path';
import { type Cutting, fieldsOf, parseTime, withValues } from '../../adapter-api/cutting.ts';

/** These hooks get the text of a prompt, and are saved before it. */
const PROMPT_HOOKS = new Set<unknown>(['sessionStart', 'userPromptSubmitted']);

export const cutting: Cutting = {
  timeOf: ({ timestamp }) => parseTime(timestamp),
  boundaryOf({ type, data }) {
    const isPromptHook = type === 'hook.start' && PROMPT_HOOKS.has(fieldsOf(data).hookType);
    if (isPromptHook || type === 'user.message' || type === 'system.notification') return 'prompt';
    return type === 'session.compaction_start' ? 'revision' : undefined;
  },
  copyRecord(record, { id, newFolder }) {
    if (record.type !== 'session.start' && record.type !== 'session.resume') return record;
    const context = newFolder && { cwd: newFolder };
    return { ...record, data: withValues(fieldsOf(record.data), { sessionId: id, context }) };
  },
  pathOf: (sourcePath, { id }) => join(sourcePath, '../..', id, 'events.jsonl'),
  // Copilot writes workspace.yaml again from the transcript.
  sourceOnlyFiles: /^(events\.jsonl|workspace\.yaml|rewind-.*)$/,
};
