// What the history thread does with stored conversations. Only that thread writes to them.

import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scanEvents } from '@roam/journal/reader';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { JOURNAL_FOLDER } from '@roam/protocol/holder';
import { type Branch, inherit, rowsOfBranch, setUndone } from './branches.ts';
import { type CatchUpQuery, catchUp } from './catch-up.ts';
import { writeHandOver } from './hand-over.ts';
import type { ReadEvents } from './hooks.ts';
import { EMPTY_PAGE, emptyUpdate, type PageQuery, readPage, readUpdate, type UpdateQuery } from './read.ts';
import type { TimeRange } from './state.ts';
import { CONVERSATION_FILE, type ConversationStore, openStore } from './store.ts';

/** Reaches the sessions' files. Tests that run on fake holders have their own. */
export interface ConversationFiles {
  /** Returns undefined if there is no store. `write` creates it if the session's folder exists, and `begin` in any case. */
  withStore<Result>(
    sessionFolder: string,
    purpose: 'read' | 'write' | 'begin',
    use: (store: ConversationStore) => Result,
  ): Result | undefined;
  events(sessionFolder: string): ReadEvents;
}

/** Like every job about a session, these get the folder of its journal. */
type In<Query> = Query & { folder: string };

export function conversationJobs({ withStore, events }: ConversationFiles) {
  const read = <Result>(folder: string, use: (store: ConversationStore) => Result) =>
    withStore(dirname(folder), 'read', (store) => store.read(() => use(store)));
  const write = <Result>(folder: string, purpose: 'write' | 'begin', use: (store: ConversationStore) => Result) =>
    withStore(dirname(folder), purpose, (store) => store.write(() => use(store)));

  return {
    storeConversation: ({ folder, ...query }: In<CatchUpQuery>) =>
      write(folder, 'write', (store) => catchUp(store, events(dirname(folder)), query)),

    conversationPage: ({ folder, ...query }: In<PageQuery>) =>
      read(folder, (store) => readPage(store, query)) ?? EMPTY_PAGE,

    conversationUpdate: ({ folder, ...query }: In<UpdateQuery>) =>
      read(folder, (store) => readUpdate(store, query)) ?? emptyUpdate(query.cursor),

    setUndoneTurns: ({ folder, ranges }: In<{ ranges: TimeRange[] }>) =>
      write(folder, 'write', (store) => setUndone(store, ranges)),

    inheritConversation({ folder, sourceId, ...branch }: In<Branch & { sourceId: string }>): void {
      read(join(folder, '../..', sourceId, JOURNAL_FOLDER), (source) =>
        write(folder, 'begin', (fork) => inherit(fork, rowsOfBranch(source, branch), (at) => source.entryAt(at))),
      );
    },

    handOver: ({ folder, maxLength, ...branch }: In<Branch & { maxLength: number }>) =>
      read(folder, (store) => writeHandOver(rowsOfBranch(store, branch), (at) => store.entryAt(at), maxLength)) ?? '',
  };
}

/** A damaged store is kept for whoever wants to rescue it. A new store is filled from what the agent CLI still has. */
function setAside(sessionFolder: string): void {
  const path = join(sessionFolder, CONVERSATION_FILE);
  renameSync(path, `${path}.damaged`);
  rmSync(`${path}-journal`, { force: true });
}

const isDamage = (error: unknown) => /^SQLITE_(CORRUPT|NOTADB)/.test(`${errorCode(error)}`);

export const LOCAL_FILES: ConversationFiles = {
  withStore(sessionFolder, purpose, use) {
    const attempt = () => {
      const store = openStore(sessionFolder, { create: purpose !== 'read' });
      try {
        return store && use(store);
      } finally {
        store?.close();
      }
    };
    try {
      if (purpose === 'begin') mkdirSync(sessionFolder, { recursive: true, mode: 0o700 });
      try {
        return attempt();
      } catch (error) {
        // While a fork begins, the damage may be in its source.
        if (!isDamage(error) || purpose === 'begin') throw error;
        setAside(sessionFolder);
        return attempt();
      }
    } catch (error) {
      if (error instanceof RoamError) throw error;
      const cause = `The conversation in ${sessionFolder} could not be ${purpose === 'read' ? 'read' : 'stored'}: ${errorMessage(error)}.`;
      throw new RoamError('internal', cause, 'Check the disk and the permissions in ROAM_HOME.');
    }
  },
  events: (sessionFolder) => (after) => scanEvents(join(sessionFolder, JOURNAL_FOLDER), after),
};
