// Searches and indexes one session. This runs on a worker thread.

import { join } from 'node:path';
import { JOURNAL_FOLDER } from '@roam/protocol/holder';
import { INDEX_FOLDER, IndexFolder } from './index-folder.ts';
import { IndexedConversation } from './indexed-conversation.ts';
import { IndexedTerminal } from './indexed-terminal.ts';
import { type Matcher, matcherFor, SlowRegexError } from './matcher.ts';
import type { Hit, SearchRequest, SessionHit } from './request.ts';
import { searchConversation } from './search-conversation.ts';
import { searchTerminal } from './search-terminal.ts';
import type { Finding, Steps } from './steps.ts';

export interface SessionFolder {
  id: string;
  folder: string;
}

/** Merges two lists of hits that are each in order. A note that is not a match has no time, and goes first. */
function* mergeByTime(one: Finding<Hit>, other: Finding<Hit>, order: SearchRequest['order']): Finding<Hit> {
  function* nextHit(hits: Finding<Hit>): Steps<Hit | undefined> {
    for (let next = hits.next(); !next.done; next = hits.next()) {
      if (next.value) return next.value;
      yield;
    }
    return undefined;
  }
  const rankOf = (hit: Hit) =>
    hit.type === 'match' ? hit.time * (order === 'newest' ? -1 : 1) : Number.NEGATIVE_INFINITY;

  let first = yield* nextHit(one);
  let second = yield* nextHit(other);
  while (first || second) {
    const takesFirst = first !== undefined && (!second || rankOf(first) <= rankOf(second));
    yield takesFirst ? first : second;
    if (takesFirst) first = yield* nextHit(one);
    else second = yield* nextHit(other);
  }
}

function* searchSession(folder: string, matcher: Matcher, request: SearchRequest): Finding<Hit> {
  const index = new IndexFolder(join(folder, INDEX_FOLDER));
  const location = { folder: join(folder, JOURNAL_FOLDER), cutoff: request.cutoff };
  const terminal = yield* new IndexedTerminal(location, index).open(matcher.mayMatch);
  const inTerminal = searchTerminal(terminal, matcher, request);
  const inConversation = searchConversation(new IndexedConversation(folder, index), terminal, matcher, request);
  const { sources, order } = request;
  if (!sources.includes('conversation')) yield* inTerminal;
  else if (sources.every((source) => source === 'conversation')) yield* inConversation;
  else yield* mergeByTime(inTerminal, inConversation, order);
}

/** A regular expression that is too slow ends the whole search, since it would be as slow in the next session. */
export function* searchSessions(sessions: SessionFolder[], request: SearchRequest): Finding<SessionHit> {
  const matcher = matcherFor(request);
  for (const { id: sessionId, folder } of sessions) {
    let remaining = request.limit ?? Number.POSITIVE_INFINITY;
    if (remaining === 0) return;
    try {
      for (const hit of searchSession(folder, matcher, request)) {
        yield hit && { ...hit, sessionId };
        if (hit?.type === 'match' && --remaining === 0) break;
      }
    } catch (error) {
      if (!(error instanceof SlowRegexError)) throw error;
      yield { type: 'too-slow', sessionId };
      return;
    }
  }
}

/** The segment that a running program is adding to is left out, since its entry would soon be out of date. */
export function* indexSession(folder: string, { isAlive }: { isAlive: boolean }): Steps<void> {
  const index = new IndexFolder(join(folder, INDEX_FOLDER));
  const terminal = yield* new IndexedTerminal({ folder: join(folder, JOURNAL_FOLDER) }, index).open(() => true);
  yield* terminal.update({ withLastPart: !isAlive });
  yield* new IndexedConversation(folder, index).update();
}
