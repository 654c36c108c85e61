import { EventEmitter } from 'node:events';
import { quoted, withoutControls } from '@roam/agents/message-text';
import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';
import type { Ask, AskAnswer } from '@roam/protocol/teams';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { AskRecord } from '../platform/database/records/team.ts';
import { type SessionListTable, sessionListTable } from '../platform/database/tables.ts';
import { newId } from '../platform/ids.ts';
import type { Audit } from '../sessions/audit.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';

const MAX_OPEN_PER_SESSION = 5;

interface AsksDeps {
  database: Database;
  agents: AgentRegistry;
  inbox: Inbox;
  audit: Audit;
  clock: Clock;
}

function decisionNotice({ id, status, text, note }: AskRecord): string {
  const decision = status === 'approved' ? 'APPROVED' : 'DENIED';
  const lines = [`The owner has ${decision} your question ${id}. ask_status confirms it. You asked:`, quoted(text)];
  return [...lines, ...(note ? ["The owner's note:", quoted(note)] : [])].join('\n');
}

/**
 * Go-ahead questions, with which an agent asks the owner for approval before it does something.
 * A session shows its oldest open question as its dialog, so that every client can display and answer it.
 */
export class Asks extends EventEmitter<{ answered: [ask: AskRecord] }> {
  private readonly openBySession = new Map<string, AskRecord[]>();
  private readonly table: SessionListTable<AskRecord>;
  private readonly deps: AsksDeps;

  constructor(deps: AsksDeps) {
    super();
    this.deps = deps;
    this.table = sessionListTable(deps.database, 'asks');
    deps.agents.onEach(({ session }) => {
      for (const ask of session.isArchived ? [] : this.forSession(session.id))
        if (ask.status === 'open') this.addOpen(ask);
    });
    deps.agents.on('unlisted', ({ session }) => this.openBySession.delete(session.id));
  }

  /** Oldest first. */
  forSession(sessionId: string): AskRecord[] {
    return this.table.forSession(sessionId);
  }

  /** Oldest first. */
  openFor(sessionId: string): AskRecord[] {
    return this.openBySession.get(sessionId) ?? [];
  }

  describe({ sessionId, ...ask }: AskRecord): Ask {
    return { ...ask, session: { id: sessionId, name: this.deps.agents.find(sessionId).session.name } };
  }

  add(session: ManagedSession, asker: Actor, text: string): AskRecord {
    session.refuseIfFrozen();
    if (asker.kind !== 'roam' && this.openFor(session.id).length >= MAX_OPEN_PER_SESSION) {
      const cause = `"${session.name}" has ${MAX_OPEN_PER_SESSION} questions open already.`;
      throw new RoamError('limit-reached', cause, 'End your turn, and wait for the answers.');
    }
    const ask: AskRecord = {
      id: newId(),
      sessionId: session.id,
      asker,
      text: withoutControls(text),
      createdAt: this.deps.clock.nowIso(),
      status: 'open',
      note: null,
      answeredBy: null,
      answeredAt: null,
    };
    this.table.save(ask);
    this.addOpen(ask);
    this.deps.audit.record(session.id, asker, 'asked', text);
    session.markChanged();
    return ask;
  }

  /** The caller checks that `owner` is the owner. `inTransaction` runs in the transaction that stores the decision. */
  decide(ask: AskRecord, { approve, note }: AskAnswer, owner: Actor, inTransaction?: () => void): AskRecord {
    const { database, agents, inbox, audit, clock } = this.deps;
    if (ask.status !== 'open')
      throw new RoamError('already-decided', `That question was ${ask.status} already.`, 'Send the agent a message.');
    const status = approve ? 'approved' : 'denied';
    const decided: AskRecord = { ...ask, status, note: note ?? null, answeredBy: owner, answeredAt: clock.nowIso() };
    const agent = agents.find(ask.sessionId);
    agent.session.refuseIfFrozen();
    const store = database.transaction(() => {
      this.table.save(decided);
      inTransaction?.();
    });
    if (agent.profile && ask.asker.kind !== 'roam') inbox.sendNotice(agent, decisionNotice(decided), store);
    else store();

    const stillOpen = this.openFor(ask.sessionId).filter(({ id }) => id !== ask.id);
    this.openBySession.set(ask.sessionId, stillOpen);
    audit.record(ask.sessionId, owner, status, ask.text);
    this.emit('answered', decided);
    agent.session.markChanged();
    return decided;
  }

  private addOpen(ask: AskRecord): void {
    this.openBySession.set(ask.sessionId, [...this.openFor(ask.sessionId), ask]);
  }
}
