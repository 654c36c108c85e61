import { uptime } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { isRoutineHold } from '@roam/protocol/session-view';
import type { Palette } from '@roam/protocol/terminal';
import type { Occupant } from '../agents/occupant.ts';
import type { Occupants } from '../agents/occupants.ts';
import type { Settings } from '../agents/settings.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { Supervised } from '../sessions/supervised.ts';
import type { Limits } from './limits.ts';

/** A shutdown ends agents and server within moments. An agent's end that the server outlives by this long was no part of one. */
const SHUTDOWN_MS = 10_000;

/** How long the next agent waits for one that does not say that it is up. */
const START_MS = 20_000;

/** Starts the agents that await their turn: dispatches beyond `max_working`, and those that a reboot ended. */
export class Starter {
  private readonly launching = new Set<Occupant>();
  private isOpen = false;
  private isDue = false;
  private readonly occupants: Occupants;
  private readonly settings: Settings;
  private readonly limits: Limits;
  private readonly onFault: (error: unknown) => void;

  constructor(
    sessions: Sessions,
    occupants: Occupants,
    settings: Settings,
    limits: Limits,
    onFault: (error: unknown) => void,
  ) {
    this.occupants = occupants;
    this.settings = settings;
    this.limits = limits;
    this.onFault = onFault;
    sessions.on('changed', () => this.fillSoon());
    limits.on('changed', () => this.fillSoon());
    sessions.on('removed', () => this.fillSoon());
    sessions.onEach((session) => session.on('ended', () => this.forgetLater(session)));
  }

  /** Starts a new dispatch now, unless it has work and others are before it. */
  async admit(session: Supervised, palette: Palette | undefined): Promise<void> {
    const occupant = this.occupants.find(session.id);
    const hasWork = session.describe().inbox.waiting > 0;
    if (!hasWork || this.startable().includes(occupant)) await this.launch(occupant, palette);
    else session.emit('changed');
  }

  /** Marks the agents that a reboot ended. Call once the holders have been looked for. */
  markLost(): void {
    const bootTime = Date.now() - uptime() * 1000;
    for (const occupant of this.occupants.all()) {
      const { endedAt, exitCode, stopRequested, dormant } = occupant.session.record;
      if (!endedAt || !occupant.record?.resumesAtBoot) continue;
      const isLost = !stopRequested && !dormant && (exitCode === null || Date.parse(endedAt) < bootTime);
      if (isLost) occupant.session.note({ dormant: 'reboot' });
      occupant.note({ resumesAtBoot: false });
    }
  }

  /** Call once the server listens, since agents may call it as they start. */
  async open(): Promise<void> {
    this.isOpen = true;
    for (const occupant of this.occupants.all()) {
      const { dormant, inbox } = occupant.session.describe();
      // The last server may have died between a message and the waking that it called for.
      if (dormant !== 'reboot' && !(dormant === 'idle' && inbox.waiting > 0)) continue;
      await occupant.wake().catch(this.onFault);
      await occupant.keyboard.sees(START_MS, ({ verdict }) => verdict.state !== 'running').catch(this.onFault);
    }
    this.fillSoon();
    // No event tells of an agent that stays silent.
    setInterval(() => this.fillSoon(), START_MS / 4);
  }

  private async forgetLater(session: Supervised): Promise<void> {
    const { run } = session.record;
    await delay(SHUTDOWN_MS);
    if (session.record.run === run) this.occupants.get(session.id)?.note({ resumesAtBoot: false });
  }

  /** An agent takes a slot while it works or is about to. One that needs a person or awaits a reset leaves it free. */
  private takesSlot(occupant: Occupant): boolean {
    const { session, dispatched, observer } = occupant;
    if (!dispatched || (!session.isAlive && session.record.dormant !== 'reboot')) return this.launching.has(occupant);
    const { state, inbox } = session.describe();
    const isStarting = state === 'running' && observer.view !== undefined && !observer.evidence.isSettingUp;
    const isMute = isStarting && Date.now() - observer.reader.activeAt > START_MS;
    const isBlocked = isMute || (inbox.held && !isRoutineHold(inbox.held));
    return observer.view?.verdict.state === 'working' || (inbox.waiting > 0 && !isBlocked);
  }

  /** The queued agents that there is room for. */
  private startable(): Occupant[] {
    const { max_working: slots } = this.settings.config;
    const all = this.occupants.all();
    const queue = all.filter(
      (occupant) => occupant.session.record.dormant === 'queued' && !this.launching.has(occupant),
    );
    if (queue.length === 0 || slots === undefined) return queue;

    const working = all.filter((occupant) => this.takesSlot(occupant));
    return queue.filter((occupant) => {
      // An agent may be waiting for what it dispatched, and would then never give up its slot.
      const others = working.filter(({ session }) => !occupant.record?.ancestors.includes(session.id));
      const hasRoom = others.length < slots && !this.limits.holding(occupant);
      if (hasRoom) working.push(occupant);
      return hasRoom;
    });
  }

  private fillSoon(): void {
    if (!this.isOpen || this.isDue) return;
    this.isDue = true;
    setImmediate(() => {
      this.isDue = false;
      for (const occupant of this.startable()) this.launch(occupant, undefined).catch(this.onFault);
    });
  }

  private async launch(occupant: Occupant, palette: Palette | undefined): Promise<void> {
    this.launching.add(occupant);
    await occupant.wake({ palette }).finally(() => this.launching.delete(occupant));
  }
}
