import { setTimeout as delay } from 'node:timers/promises';
import type { ConversationUpdate } from '@roam/protocol/conversation';
import { isOutage } from '@roam/protocol/errors';
import { warn } from '../output/print.ts';
import { chooseServer, type Server } from './connect.ts';

const RETRY_MS = 250;

/**
 * Streams a session's conversation, and resumes at the same place if the server restarts. With `follow`, it waits for as
 * long as the server is down.
 */
export async function* readConversationUpdates(
  server: Server,
  id: string,
  { last, follow, whole }: { last?: number; follow?: boolean; whole?: boolean },
): AsyncGenerator<ConversationUpdate> {
  // Use a client that does not start the server, since that would undo `roam down`.
  const { api } = follow ? chooseServer() : server;
  let cursor: string | undefined;
  for (let isCutOff = false; ; isCutOff = true) {
    try {
      const query = { cursor, last, follow, whole };
      for await (const update of await api('GET /sessions/:id/conversation/stream', { params: { id }, query })) {
        isCutOff = false;
        cursor = update.cursor;
        yield update;
      }
      return;
    } catch (error) {
      if (!isOutage(error) || (isCutOff && !follow)) throw error;
      if (!isCutOff && follow)
        warn('The server or the machine cannot be reached. The conversation will continue when it is back.');
      await delay(RETRY_MS);
    }
  }
}
