import { EventEmitter } from 'node:events';
import { quoted, withoutControls } from '@roam/agents/message-text';
import { oneLine } from '@roam/agents/summary';
import type { Choice } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { Actor, Session } from '@roam/protocol/schemas';
import { isOn } from '@roam/protocol/session-view';
import type { Ask, AskVerdict } from '@roam/protocol/teams';
import { notAllowed } from '../access/authority.ts';
import { actorOf, type Principal } from '../access/principal.ts';
import type { Occupants } from '../agents/agent-registry.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Database } from '../platform/database/database.ts';
import type { AskRecord } from '../platform/database/records/team.ts';
import { type SessionListTable, sessionListTable } from '../platform/database/tables.ts';
import { newId } from '../platform/references.ts';
import type { Audit } from '../sessions/audit.ts';
import type { Supervised } from '../sessions/managed-session.ts';
import type { Sessions } from '../sessions/session-registry.ts';

/** For each session. */
const MAX_OPEN = 5;

interface AskParts {
  database: Database;
  sessions: Sessions;
  occupants: Occupants;
  inbox: Inbox;
  audit: Audit;
}

function verdictText({ id, status, text, note }: AskRecord): string {
  const verdict = status === 'approved' ? 'APPROVED' : 'DENIED';
  const lines = [`The owner has ${verdict} your question ${id}. ask_status confirms it. You asked:`, quoted(text)];
  return [...lines, ...(note ? ["The owner's note:", quoted(note)] : [])].join('\n');
}

/** Go-ahead questions. The oldest that is open stands as its session's dialog, so every client shows it and can answer. */
export class Asks extends EventEmitter<{ answered: [ask: AskRecord] }> {
  private open: AskRecord[];
  private readonly table: SessionListTable<AskRecord>;
  private readonly parts: AskParts;

  constructor(parts: AskParts) {
    super();
    this.parts = parts;
    this.table = sessionListTable(parts.database, 'asks');
    this.open = this.table.all().filter(({ status }) => status === 'open');
    parts.sessions.extend({ describe: (session) => this.describeAsker(session) });
    parts.sessions.on('removed', (id) => {
      this.open = this.open.filter(({ sessionId }) => sessionId !== id);
    });
  }

  /** Oldest first. */
  all(): AskRecord[] {
    return this.table.all();
  }

  openOf(id: string): AskRecord[] {
    return this.open.filter(({ sessionId }) => sessionId === id);
  }

  describe({ sessionId, ...ask }: AskRecord): Ask {
    return { ...ask, session: { id: sessionId, name: this.parts.sessions.find(sessionId).name } };
  }

  add(session: Supervised, asker: Actor, text: string): AskRecord {
    if (asker.kind !== 'roam' && this.openOf(session.id).length >= MAX_OPEN) {
      const cause = `"${session.name}" has ${MAX_OPEN} questions open already.`;
      throw new RoamError('limit-reached', cause, 'End your turn, and wait for the verdicts.');
    }
    const ask: AskRecord = {
      ...{
        id: newId(),
        sessionId: session.id,
        asker,
        text: withoutControls(text),
        createdAt: new Date().toISOString(),
      },
      ...{ status: 'open', note: null, answeredBy: null, answeredAt: null },
    };
    this.table.save(ask);
    this.open.push(ask);
    this.parts.audit.add(session.id, asker, 'asked', text);
    session.emit('changed');
    return ask;
  }

  decide(ask: AskRecord, { approve, note }: AskVerdict, principal: Principal, alongside?: () => void): AskRecord {
    const { occupants, inbox, audit } = this.parts;
    if (principal.kind !== 'owner') throw notAllowed(principal, 'Give a go-ahead');
    if (ask.status !== 'open')
      throw new RoamError('already-decided', `That question was ${ask.status} already.`, 'Send the agent a message.');

    const status = approve ? 'approved' : 'denied';
    const decided: AskRecord = {
      ...ask,
      status,
      note: note ?? null,
      answeredBy: actorOf(principal),
      answeredAt: new Date().toISOString(),
    };
    const occupant = occupants.find(ask.sessionId);
    const store = this.parts.database.transaction(() => {
      this.table.save(decided);
      alongside?.();
    });
    if (occupant.agent && ask.asker.kind !== 'roam') inbox.tell(occupant, verdictText(decided), store);
    else store();
    this.open = this.open.filter(({ id }) => id !== ask.id);
    audit.record(ask.sessionId, principal, status, ask.text);
    this.emit('answered', decided);
    occupant.session.emit('changed');
    return decided;
  }

  /** Says whether the dialog was a go-ahead question. If so, `alongside` writes in the verdict's transaction. */
  answerAsDialog(
    session: Supervised,
    { dialog, choice }: { dialog: string; choice: Choice },
    principal: Principal,
    alongside: () => void,
  ): boolean {
    const ask = this.openOf(session.id).find(({ id }) => id === dialog);
    if (!ask) return false;
    if (typeof choice !== 'string')
      throw new RoamError(
        'bad-request',
        'A go-ahead question is approved or denied.',
        'Use --approve or --deny; `roam asks` can add a note.',
      );
    this.decide(ask, { approve: choice === 'approve' }, principal, alongside);
    return true;
  }

  private describeAsker(session: Session): Partial<Session> | undefined {
    const [ask] = this.openOf(session.id);
    if (!ask || session.prompt || !isOn(session)) return undefined;
    const { id, text } = ask;
    const summary = oneLine(ask.asker.kind === 'roam' ? text : `Go-ahead? ${text}`);
    return { state: 'needs-input', summary, prompt: { id, kind: 'permission', text, options: [], ask: true } };
  }
}
