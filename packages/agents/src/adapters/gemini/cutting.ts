// Gemini CLI only ever appends to a transcript. A compression saves the turns that it keeps again, as new messages with the
// current time, and then removes the old ones. So each start of a transcript is the conversation as it once was.

import { type Cutting, fieldsOf, parseTime, withValues } from '../../adapter-api/cutting.ts';

/** Tool results, and the context that Gemini puts before the first prompt, are user messages too. */
function isPrompt(content: unknown): boolean {
  const parts = Array.isArray(content) ? content.map(fieldsOf) : [{ text: content }];
  return (
    !parts.some(({ functionResponse }) => functionResponse) && !`${parts[0]?.text}`.startsWith('<session_context>')
  );
}

export const cutting: Cutting = {
  timeOf: ({ timestamp, $set }) => parseTime(timestamp ?? fieldsOf($set).lastUpdated),
  boundaryOf({ type, content, $rewindTo, $patch, $set }) {
    if ($rewindTo || fieldsOf($patch).removeIds || fieldsOf($set).messages) return 'revision';
    return type === 'user' && isPrompt(content) ? 'prompt' : undefined;
  },
  copyRecord(record, { id }) {
    if (!record.$set) return withValues(record, { sessionId: id });
    // The summary is a title that may describe later turns.
    return { $set: { ...withValues(fieldsOf(record.$set), { sessionId: id }), summary: undefined } };
  },
  pathOf: (sourcePath, { id }) => sourcePath.replace(/.{8}\.jsonl$/, `${id.slice(0, 8)}.jsonl`),
};
