import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import type { Proposal } from '@roam/protocol/sharing';
import type { Database } from '../platform/database/database.ts';
import { type SessionListTable, sessionListTable } from '../platform/database/tables.ts';
import { newId } from '../platform/references.ts';
import type { Sessions } from '../sessions/session-registry.ts';

/** Proposals that may await the owner in one session. */
const MAX_OPEN = 20;

/** Of those that are decided, a session keeps this many. The audit trail has the start of each. */
const MAX_DECIDED = 50;

const isOpen = ({ status }: Proposal) => status === 'open';

/** Messages that guests would like sent. */
export class Proposals {
  private readonly openCounts = new Map<string, number>();
  private readonly table: SessionListTable<Proposal>;
  private readonly sessions: Sessions;

  constructor(database: Database, sessions: Sessions) {
    this.table = sessionListTable(database, 'proposals');
    this.sessions = sessions;
    sessions.onEach(({ id }) => this.count(id));
    sessions.on('removed', (id) => this.openCounts.delete(id));
    sessions.extend({ describe: ({ id }) => ({ proposals: this.openCounts.get(id) ?? 0 }) });
  }

  list(sessionId: string): Proposal[] {
    return this.table.forSession(sessionId);
  }

  add(sessionId: string, sender: Actor, text: string): Proposal {
    const all = this.list(sessionId);
    if (all.filter(isOpen).length >= MAX_OPEN) {
      const cause = `${MAX_OPEN} proposals already await the owner.`;
      throw new RoamError('input-refused', cause, 'Wait until some are decided, or drop one of yours.');
    }
    for (const { id } of all.filter((one) => !isOpen(one)).slice(0, -MAX_DECIDED)) this.table.delete(id);
    return this.save({ id: newId(), sessionId, sender, text, status: 'open', createdAt: new Date().toISOString() });
  }

  /** One that is not `isVisible` is treated as none. */
  find(id: string, isVisible: (proposal: Proposal) => boolean): Proposal {
    const proposal = this.table.get(id);
    if (!proposal || !isVisible(proposal))
      throw new RoamError('unknown-proposal', `No proposal has the id "${id}".`, '`roam proposals ID` lists them.');
    return proposal;
  }

  findOpen(id: string, isVisible: (proposal: Proposal) => boolean): Proposal {
    const proposal = this.find(id, isVisible);
    if (isOpen(proposal)) return proposal;
    throw new RoamError('already-decided', `That proposal was already ${proposal.status}.`, 'Nothing is left to do.');
  }

  save(proposal: Proposal): Proposal {
    this.table.save(proposal);
    this.count(proposal.sessionId);
    this.sessions.find(proposal.sessionId).emit('changed');
    return proposal;
  }

  private count(sessionId: string): void {
    this.openCounts.set(sessionId, this.list(sessionId).filter(isOpen).length);
  }
}
