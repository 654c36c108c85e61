import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { nameFrom, oneLine } from '@roam/agents/summary';
import type { Session } from '@roam/protocol/schemas';
import type { Supervised } from '../sessions/managed-session.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import { Occupant, type OccupantParts } from './session-agent.ts';

/** The server waits this long for its first looks before it opens. */
const RECOVERY_MS = 2000;

/** The occupant of every session. It emits `seen` whenever one's state may have changed. */
export class Occupants extends EventEmitter<{ seen: [occupant: Occupant] }> {
  private readonly byId = new Map<string, Occupant>();
  private readonly announced = new WeakMap<Occupant, Session>();
  private readonly sessions: Sessions;

  constructor(sessions: Sessions, parts: OccupantParts) {
    super();
    this.sessions = sessions;
    sessions.onEach((session) => this.add(new Occupant(session, parts)));
    sessions.on('removed', (id) => this.byId.delete(id));
    sessions.extend({
      describe: (session) => this.byId.get(session.id)?.describe(session),
      outfit: (session, choices) => this.of(session).outfit(choices),
    });
  }

  all(): Occupant[] {
    return [...this.byId.values()];
  }

  get(id: string): Occupant | undefined {
    return this.byId.get(id);
  }

  find(reference: string): Occupant {
    return this.of(this.sessions.find(reference));
  }

  /** Resolves once each living agent's state is known, so that none is ever shown as merely running. */
  async recover(): Promise<void> {
    const looks = this.all().map(async ({ session, observer }) => {
      if (!session.isAlive) return;
      await observer.catchUp();
      if (observer.hasReports) await observer.look();
    });
    await Promise.race([Promise.allSettled(looks), delay(RECOVERY_MS)]);
  }

  /** Tells clients of the session, if it differs from what they last heard through here. */
  announce(occupant: Occupant): void {
    const { session } = occupant;
    const [before, now] = [this.announced.get(occupant), session.describe()];
    if (JSON.stringify(before) === JSON.stringify(now)) return;
    this.announced.set(occupant, now);
    // What it waits for is laid over its own state, and may be over by the time that this is shown.
    const isOverlaid = now.state === 'waiting' || now.prompt?.ask;
    const { state = 'running', summary = null } = isOverlaid ? occupant.describe({ ...now, state: 'running' }) : now;
    const isTelling = state !== 'running' && session.isAlive && !session.record.stopRequested;
    if (isTelling && (now.state !== before?.state || state !== 'working')) occupant.note({ last: { state, summary } });
    session.emit('changed');
  }

  /** Names a session after its first prompt, unless someone has named it. */
  offerName(occupant: Occupant, prompt: string | undefined): void {
    const { session, record } = occupant;
    const name = prompt !== undefined && record?.placeholderName === session.name && nameFrom(prompt);
    if (!name) return;
    occupant.note({ placeholderName: undefined });
    session.note({ name: this.sessions.freeName(name) });
  }

  private of({ id }: Supervised): Occupant {
    return this.byId.get(id) as Occupant;
  }

  private add(occupant: Occupant): void {
    const { session, observer } = occupant;
    this.byId.set(session.id, occupant);
    observer.on('seen', () => {
      if (!this.byId.has(session.id)) return;
      const { turn } = observer.evidence;
      if (!session.isAlive && turn?.reply && !session.record.dormant) {
        occupant.note({ last: { state: 'completed', summary: oneLine(turn.reply) } });
      }
      this.offerName(occupant, occupant.task ?? turn?.prompt);
      this.emit('seen', occupant);
      this.announce(occupant);
    });
  }
}
