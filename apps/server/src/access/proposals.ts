import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import type { Proposal } from '@roam/protocol/sharing';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import { type SessionListTable, sessionListTable } from '../platform/database/tables.ts';
import { newId } from '../platform/ids.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';

const MAX_OPEN_PER_SESSION = 20;

/** How many decided proposals a session keeps. The audit trail keeps the first words of all of them. */
const MAX_DECIDED_PER_SESSION = 50;

const isOpen = ({ status }: Proposal) => status === 'open';

interface ProposalsDeps {
  database: Database;
  sessions: SessionRegistry;
  clock: Clock;
}

/** A proposal is a message from a guest that reaches the agent only if the owner accepts it. */
export class Proposals {
  private readonly openCounts = new Map<string, number>();
  private readonly table: SessionListTable<Proposal>;
  private readonly deps: ProposalsDeps;

  constructor(deps: ProposalsDeps) {
    this.deps = deps;
    this.table = sessionListTable(deps.database, 'proposals');
    deps.sessions.onEach(({ id, isArchived }) => isArchived || this.recount(id));
    deps.sessions.on('unlisted', ({ id }) => this.openCounts.delete(id));
  }

  list(sessionId: string): Proposal[] {
    return this.table.forSession(sessionId);
  }

  openCount(sessionId: string): number {
    return this.openCounts.get(sessionId) ?? 0;
  }

  add(sessionId: string, sender: Actor, text: string): Proposal {
    this.deps.sessions.get(sessionId)?.refuseIfFrozen();
    const all = this.list(sessionId);
    if (all.filter(isOpen).length >= MAX_OPEN_PER_SESSION) {
      const cause = `${MAX_OPEN_PER_SESSION} proposals already await the owner.`;
      throw new RoamError('input-refused', cause, 'Wait until some are decided, or drop one of yours.');
    }
    const decided = all.filter((proposal) => !isOpen(proposal));
    for (const { id } of decided.slice(0, -MAX_DECIDED_PER_SESSION)) this.table.delete(id);
    return this.save({ id: newId(), sessionId, sender, text, status: 'open', createdAt: this.deps.clock.nowIso() });
  }

  /** A proposal that fails `isVisible` gives the same error as one that does not exist. */
  find(id: string, isVisible: (proposal: Proposal) => boolean): Proposal {
    const proposal = this.table.get(id);
    if (!proposal || !isVisible(proposal))
      throw new RoamError('unknown-proposal', `No proposal has the id "${id}".`, {
        cli: '`roam proposals ID` lists them.',
        web: 'It may have been withdrawn or decided already. Reload the page.',
      });
    return proposal;
  }

  findOpen(id: string, isVisible: (proposal: Proposal) => boolean): Proposal {
    const proposal = this.find(id, isVisible);
    this.deps.sessions.get(proposal.sessionId)?.refuseIfFrozen();
    if (isOpen(proposal)) return proposal;
    throw new RoamError('already-decided', `That proposal was already ${proposal.status}.`, 'Nothing is left to do.');
  }

  save(proposal: Proposal): Proposal {
    this.table.save(proposal);
    this.recount(proposal.sessionId);
    this.deps.sessions.get(proposal.sessionId)?.markChanged();
    return proposal;
  }

  private recount(sessionId: string): void {
    this.openCounts.set(sessionId, this.list(sessionId).filter(isOpen).length);
  }
}
