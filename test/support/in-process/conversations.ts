import { basename } from 'node:path';
import { conversationJobs } from '../../../apps/server/src/history/conversation/jobs.ts';
import { ConversationStore } from '../../../apps/server/src/history/conversation/store.ts';
import { openSqlite } from '../../../apps/server/src/platform/database/database.ts';
import type { SessionEvent } from '../../../packages/protocol/src/session-events.ts';

/** The real jobs on stored conversations, with each store in memory. */
export function fakeConversationJobs(eventsOf: (sessionId: string) => SessionEvent[]) {
  const stores = new Map<string, ConversationStore>();
  return conversationJobs({
    withStore(folder, purpose, use) {
      if (!stores.has(folder) && purpose !== 'read') stores.set(folder, new ConversationStore(openSqlite(':memory:')));
      const store = stores.get(folder);
      return store && use(store);
    },
    events: (folder) => (after) => [eventsOf(basename(folder)).filter(({ number }) => number > after)],
  });
}
