// Lists archived sessions. Only those whose details match the filter are loaded.

import { setImmediate } from 'node:timers/promises';
import type { ArchivePage } from '@roam/protocol/archive-operations';
import { RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { matchesDetails, matchesStates } from '@roam/protocol/session-text';
import type { ArchivedDetails } from '../code/worktrees/archives.ts';
import type { Worktrees } from '../code/worktrees/worktrees.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import type { Directory } from './directory.ts';

/** Other work, such as passing on a key, gets its turn after this many sessions. */
const BATCH_SIZE = 100;

export interface ArchiveListDeps {
  sessions: SessionRegistry;
  worktrees: Worktrees;
  directory: Directory;
}

type Position = Pick<ArchivedDetails, 'archivedAt' | 'id'>;

/** This sorts after every timestamp. */
const TOP: Position = { archivedAt: '~', id: '' };

function parsePosition(text: string): Position {
  const [, archivedAt, id] = /^(\d[\d:.TZ-]+)_(\w+)$/.exec(text) ?? [];
  if (archivedAt && id) return { archivedAt, id };
  throw new RoamError(
    'bad-request',
    `"${text}" is not a place in the archive.`,
    'Pass the `next` of the previous page.',
  );
}

/** Yields the archived sessions that match, starting with the one that was archived last. */
export async function* listArchived(deps: ArchiveListDeps, filter: string, from = TOP): AsyncGenerator<Session> {
  const { sessions, worktrees, directory } = deps;
  for (let position: Position | undefined = from; position; await setImmediate()) {
    const batch = worktrees.archives.detailsBefore(position, BATCH_SIZE);
    for (const { id, name, cwd, command, group, agent, repo, branch } of batch) {
      const texts = [id, name, cwd, repo, branch, ...JSON.parse(command)];
      const session = matchesDetails({ group, agent, machine: LOCAL_MACHINE, texts }, filter)
        ? sessions.load(id)
        : undefined;
      const view = session?.isArchived && directory.view(session);
      if (view && matchesStates(view, filter)) yield view;
    }
    position = batch[BATCH_SIZE - 1];
  }
}

export async function readArchivePage(
  deps: ArchiveListDeps,
  { filter = '', limit, after }: { filter?: string; limit: number; after?: string },
): Promise<ArchivePage> {
  const page: Session[] = [];
  for await (const view of listArchived(deps, filter, after === undefined ? TOP : parsePosition(after))) {
    const last = page[limit - 1];
    if (last) return { sessions: page, next: `${last.archivedAt}_${last.id}` };
    page.push(view);
  }
  return { sessions: page, next: null };
}
