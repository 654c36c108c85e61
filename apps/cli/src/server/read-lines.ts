import { setTimeout as delay } from 'node:timers/promises';
import { isOutage } from '@roam/protocol/errors';
import type { LinesQuery } from '@roam/protocol/history';
import { warn } from '../output/print.ts';
import { chooseServer, type Server } from './connect.ts';

const RETRY_MS = 250;

/**
 * Streams a session's lines, and resumes at the same row if the server restarts. With `follow`, it waits for as long as
 * the server is down.
 */
export async function* readLines(server: Server, id: string, first: LinesQuery): AsyncGenerator<string> {
  // Use a client that does not start the server, since that would undo `roam down`.
  const { api } = first.follow ? chooseServer() : server;
  let query = first;
  for (let isCutOff = false; ; isCutOff = true) {
    try {
      for await (const { text, next } of await api('GET /sessions/:id/lines', { params: { id }, query })) {
        isCutOff = false;
        query = { ...first, lines: undefined, from: next };
        if (text) yield text;
      }
      return;
    } catch (error) {
      if (!isOutage(error) || (isCutOff && !first.follow)) throw error;
      if (!isCutOff && first.follow)
        warn('The server or the machine cannot be reached. The output will continue when it is back.');
      await delay(RETRY_MS);
    }
  }
}
