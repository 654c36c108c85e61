// Decides when to index which session. A search indexes whatever this has not, so nothing here has to survive a restart.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '@roam/home/home';
import { listSegments } from '@roam/journal/files';
import { JOURNAL_FOLDER } from '@roam/protocol/holder';
import type { SearchThreads } from '../history/search/searcher.ts';
import type { Clock } from '../platform/clock.ts';
import type { Logger } from '../platform/log.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';

const ROUND_MS = 10_000;

/** A session that has finished a segment more recently than this is in a flood, and all indexing waits for it. */
const FLOOD_MS = 500;

interface IndexingDeps {
  home: Home;
  sessions: SessionRegistry;
  searchThreads: Pick<SearchThreads, 'index'>;
  clock: Clock;
  log: Logger;
}

/** Call this before the sessions are recovered, so that it hears of those that ended while no server ran. */
export function keepSearchIndexCurrent({ home, sessions, searchThreads, clock, log }: IndexingDeps): void {
  const ended = new Set<string>();
  /** For each running session, when its journal's folder had last changed at the time that it was last looked at. */
  const seen = new WeakMap<object, number>();
  sessions.onEach((session) => session.on('ended', () => ended.add(session.id)));

  const running = () => sessions.all().filter(({ isAlive }) => isAlive);
  const journalOf = (id: string) => join(home.session(id), JOURNAL_FOLDER);
  /** The folder changes only when a segment begins, is compressed or is dropped. */
  const changedAt = (id: string) => statSync(journalOf(id), { throwIfNoEntry: false })?.mtimeMs ?? 0;

  async function waitOutFloods(): Promise<void> {
    while (running().some(({ id }) => Math.abs(clock.now() - changedAt(id)) < FLOOD_MS)) await clock.sleep(FLOOD_MS);
  }

  const index = (id: string) =>
    clock
      .unlessStopped(searchThreads.index(id, { isAlive: sessions.get(id)?.isAlive ?? false }, waitOutFloods))
      .catch((err) => log.warn({ err, session: id }, 'could not index a session'));

  async function runRound(): Promise<void> {
    for (const id of ended) {
      ended.delete(id);
      if (sessions.exists(id)) await index(id);
    }
    for (const session of running()) {
      const time = changedAt(session.id);
      if (time === seen.get(session)) continue;
      seen.set(session, time);
      if (listSegments(journalOf(session.id)).length > 1) await index(session.id);
    }
  }

  function scheduleRound(): void {
    clock.after(ROUND_MS, () =>
      runRound()
        .catch((err) => log.warn({ err }, 'could not look for output to index'))
        .then(scheduleRound),
    );
  }
  scheduleRound();
}
