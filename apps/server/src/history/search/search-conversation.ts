// Searches a session's conversation: its prompts, replies and notices, and the input and output of its tools.

import { errorMessage } from '@roam/protocol/errors';
import { type Field, joinFields } from './conversation-text.ts';
import { contextIn, excerptOf, indexAt } from './excerpts.ts';
import type { IndexedConversation } from './indexed-conversation.ts';
import type { IndexedTerminal } from './indexed-terminal.ts';
import { type Matcher, SlowRegexError } from './matcher.ts';
import type { Hit, SearchRequest } from './request.ts';
import { rowAtTime } from './search-terminal.ts';
import type { Finding } from './steps.ts';

/** One damaged conversation must not end a search of all sessions. */
export function* searchConversation(
  conversation: IndexedConversation,
  terminal: IndexedTerminal,
  matcher: Matcher,
  request: SearchRequest,
): Finding<Hit> {
  try {
    yield* searchChunks(conversation, terminal, matcher, request);
  } catch (error) {
    if (error instanceof SlowRegexError) throw error;
    yield { type: 'unreadable', reason: request.isOwner ? errorMessage(error) : undefined };
  }
}

function* searchChunks(
  conversation: IndexedConversation,
  terminal: IndexedTerminal,
  matcher: Matcher,
  request: SearchRequest,
): Finding<Hit> {
  const { since = 0, order, cutoff, isOwner } = request;
  const chunks = (yield* conversation.update()).filter(({ latestTime }) => latestTime >= since);
  for (const chunk of order === 'newest' ? chunks.reverse() : chunks) {
    // No route shows a guest the turns that a rewind has undone.
    const fields = conversation
      .read(chunk, matcher.mayMatch, cutoff?.time)
      .filter(({ entry, time }) => time >= since && (isOwner || !entry.isUndone));
    yield;
    if (fields.length > 0) yield* searchFields(fields, terminal, matcher, request);
  }
}

/** The fields are searched as one text, because each use of a regular expression has a timer to set up. */
function* searchFields(
  fields: Field[],
  terminal: IndexedTerminal,
  matcher: Matcher,
  request: SearchRequest,
): Finding<Hit> {
  const { after = -1, before = Number.POSITIVE_INFINITY, context = 0, order } = request;
  const spans = matcher.find(joinFields(fields));
  const starts = [0];
  for (const { text } of fields) starts.push((starts.at(-1) ?? 0) + text.length + 1);

  let current: { field: Field; row: number; contextOf?: ReturnType<typeof contextIn> } | undefined;
  for (const { start, end } of order === 'newest' ? spans.reverse() : spans) {
    const index = indexAt(starts, start);
    const [field, offset = 0] = [fields[index], starts[index]];
    if (!field) continue;
    const { entry, time, text } = field;
    if (current?.field !== field)
      current = {
        field,
        row: yield* rowAtTime(terminal, time),
        contextOf: context > 0 ? contextIn(text, context) : undefined,
      };
    const { row, contextOf } = current;
    if (row <= after || row >= before) continue;
    const span = { start: start - offset, end: end - offset };
    yield {
      type: 'match',
      source: 'conversation',
      row,
      time,
      entry,
      ...excerptOf(text, span),
      context: contextOf?.(span),
    };
  }
}
