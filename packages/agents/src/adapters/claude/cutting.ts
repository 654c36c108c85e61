import { dirname, join } from 'node:path';
import { type Cutting, fieldsOf, parseTime, withValues } from '../../adapter-api/cutting.ts';
import { projectFolderName } from './folders.ts';

/**
 * These name the source's last message, its waiting prompts, what it has cost, and its link to Remote Control. The new
 * conversation must start without them.
 */
const SOURCE_RECORDS = new Set<unknown>(['last-prompt', 'queue-operation', 'cost-state', 'bridge-session']);

/** With these, a resume would take the agent back to a folder that the source had moved to. */
const FOLDER_RECORDS = new Set<unknown>(['worktree-state', 'relocated']);

/** Tool results and the note of an interruption are user messages too. */
function isPrompt(content: unknown): boolean {
  const blocks = Array.isArray(content) ? content.map(fieldsOf) : [{ type: 'text', text: content }];
  return !blocks.some(({ type, text }) => type === 'tool_result' || `${text}`.startsWith('[Request interrupted'));
}

export const cutting: Cutting = {
  // Only the messages, which have a `uuid`, are saved in the order in which they happened.
  timeOf: ({ uuid, timestamp }) => (uuid ? parseTime(timestamp) : undefined),
  boundaryOf({ type, subtype, isSidechain, message }) {
    if (isSidechain) return undefined;
    if (subtype === 'compact_boundary') return 'revision';
    return type === 'user' && isPrompt(fieldsOf(message).content) ? 'prompt' : undefined;
  },
  copyRecord(record, { id, newFolder }) {
    if (SOURCE_RECORDS.has(record.type) || (newFolder && FOLDER_RECORDS.has(record.type))) return undefined;
    const copy = withValues(record, { sessionId: id, session_id: id, cwd: newFolder });
    // The slug names the plan's file, which two agents must not share.
    return newFolder && 'slug' in copy ? { ...copy, slug: undefined } : copy;
  },
  pathOf(sourcePath, { id, newFolder }) {
    const project = newFolder ? join('..', projectFolderName(newFolder)) : '.';
    return join(dirname(sourcePath), project, `${id}.jsonl`);
  },
};
