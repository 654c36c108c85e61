import { setTimeout as delay } from 'node:timers/promises';
import { codeOf } from '@roam/protocol/errors';
import type { LinesQuery } from '@roam/protocol/history';
import { warn } from '../output/print.ts';
import { chooseServer, type Server } from './connect.ts';

const RETRY_MS = 250;

/** A session's lines, taken up again at the same row if the server restarts. Following waits for as long as that takes. */
export async function* readLines(server: Server, id: string, first: LinesQuery): AsyncGenerator<string> {
  // Starting the server again would undo `roam down`.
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
      if (codeOf(error) !== 'unreachable' || (isCutOff && !first.follow)) throw error;
      if (!isCutOff && first.follow) warn('The server is out of reach. The output goes on when it is back.');
      await delay(RETRY_MS);
    }
  }
}
