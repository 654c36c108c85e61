import { setTimeout as delay } from 'node:timers/promises';
import { isRoutineHold } from '@roam/protocol/session-view';
import type { Palette } from '@roam/protocol/terminal';
import pLimit from 'p-limit';
import { isBeforeBoot } from '../../platform/boot-time.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Supervised } from '../../sessions/managed-session.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Occupants } from '../agent-registry.ts';
import type { Occupant } from '../session-agent.ts';
import type { Limits } from './usage-limits.ts';

/** A shutdown ends agents and server within moments. An agent's end that the server outlives by this long was no part of one. */
const SHUTDOWN_MS = 10_000;

/** How long the next agent waits for one that does not say that it is up. */
const START_MS = 20_000;

/** Starts the agents that await their turn: dispatches beyond `max_working`, and those that a reboot ended. */
export class Starter {
  private readonly launching = new Set<Occupant>();
  private readonly resumeInTurn = pLimit(1);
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
    for (const occupant of this.occupants.all()) {
      const { session } = occupant;
      if (!session.isAlive) {
        this.markIfLost(occupant);
      } else if (!session.holder) {
        // On a slow machine the search for its holder goes on after the server has started.
        const onEnded = () => this.markIfLost(occupant);
        session.once('ended', onEnded).once('connected', () => session.off('ended', onEnded));
      }
    }
  }

  /** Call once the server listens, since agents may call it as they start. */
  async open(): Promise<void> {
    this.isOpen = true;
    await Promise.all(this.occupants.all().map((occupant) => this.resumeIfDue(occupant)));
    this.fillSoon();
    // No event tells of an agent that stays silent.
    setInterval(() => this.fillSoon(), START_MS / 4);
  }

  private markIfLost(occupant: Occupant): void {
    const { endedAt, exitCode, stopRequested, dormant } = occupant.session.record;
    if (!endedAt || !occupant.record?.resumesAtBoot) return;
    const isLost = !stopRequested && !dormant && (exitCode === null || isBeforeBoot(endedAt));
    if (isLost) occupant.session.note({ dormant: 'reboot' });
    occupant.note({ resumesAtBoot: false });
    if (isLost && this.isOpen) void this.resumeIfDue(occupant);
  }

  /** Agents resume one at a time. One that fails, or is removed meanwhile, does not hold up the rest. */
  private resumeIfDue(occupant: Occupant): Promise<void> {
    return this.resumeInTurn(async () => {
      if (occupant.session.isLeaving) return;
      const { dormant, inbox } = occupant.session.describe();
      // The last server may have died between a message and the waking that it called for.
      if (dormant !== 'reboot' && !(dormant === 'idle' && inbox.waiting > 0)) return;
      await occupant.wake();
      await occupant.keyboard.sees(START_MS, ({ verdict }) => verdict.state !== 'running');
    }).catch(this.onFault);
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
