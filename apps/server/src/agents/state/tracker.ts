import { EventEmitter } from 'node:events';
import { basename } from 'node:path';
import type { AgentSignals } from '@roam/agents/agent-signals';
import { type DetectedState, detectState } from '@roam/agents/detect-state';
import type { EventReader } from '@roam/agents/event-reader';
import type { Profile } from '@roam/agents/profile/schema';
import { GENERIC } from '@roam/agents/profiles';
import { TentativeWait } from '@roam/agents/tentative-wait';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { ScreenText } from '@roam/protocol/terminal';
import type { SessionHost } from '../../host/holders/host.ts';
import type { Supervised } from '../../sessions/managed-session.ts';

/** The screen is read this soon after it changes. During a turn a spinner changes it all the time. */
const LOOK_MS = 50;
const WORKING_LOOK_MS = 500;

const SHELL = /^-?(ba|da|z|k|c|tc|fi|)sh$|^-?nu$/;

/** One look at a living session. */
export interface View {
  /** Nothing for a program that is no agent. */
  agent: Profile | undefined;
  /** How to read it and type to it. */
  profile: Profile;
  verdict: DetectedState;
  screen: ScreenText;
  /** The last event before the look. A write guarded by it is refused if anything has happened since. */
  guard: number;
  run: number;
  /** False while a tentative verdict has not lasted. */
  isSettled: boolean;
}

interface ObserverParts {
  host: SessionHost;
  /** Whether the agent has a conversation from before. */
  isResumed(): boolean;
  onFault(error: unknown): void;
}

const NO_REPORTS: DetectedState = { state: 'running', reason: 'It is alive, and reports nothing more.' };

/** Follows one session's events and screen. It emits `seen` after each look that stands, and once the program has ended. */
export class Observer extends EventEmitter<{ seen: [] }> {
  readonly session: Supervised;
  readonly reader: EventReader;
  /** The last look that stood. */
  view: View | undefined;

  /** Events that came while the log was being read. */
  private backlog: SessionEvent[] | undefined;
  private reading: Promise<void> = Promise.resolve();
  private readonly tentativeWait = new TentativeWait();
  private due: { timer: NodeJS.Timeout; time: number } | undefined;
  private readonly parts: ObserverParts;

  constructor(session: Supervised, reader: EventReader, parts: ObserverParts) {
    super();
    this.session = session;
    this.reader = reader;
    this.parts = parts;
    session.on('event', (event) => {
      if (this.backlog) return void this.backlog.push(event);
      reader.take(event);
      this.lookSoon(0);
    });
    session.on('stirred', () => this.lookSoon(this.view?.verdict.state === 'working' ? WORKING_LOOK_MS : LOOK_MS));
    session.on('connected', () => this.catchUp().then(() => this.lookSoon(0)));
    session.on('ended', () => {
      this.view = undefined;
      this.catchUp().then(() => this.emit('seen'));
    });
  }

  get evidence(): AgentSignals {
    return this.reader.evidence;
  }

  /** Whether the evidence has all that the log has. */
  get isCurrent(): boolean {
    return this.backlog === undefined;
  }

  /** Reads what the log has that no notice brought: from before this server, or before it connected. */
  catchUp(): Promise<void> {
    this.backlog ??= [];
    const reading: Promise<void> = this.reading.then(async () => {
      try {
        for await (const batch of this.parts.host.events(this.session.id))
          for (const event of batch) this.reader.take(event);
      } catch (error) {
        this.parts.onFault(error);
      }
      if (this.reading !== reading) return;
      for (const event of this.backlog ?? []) this.reader.take(event);
      this.backlog = undefined;
    });
    this.reading = reading;
    return reading;
  }

  /** Gives nothing if the program has ended or is being stopped. */
  async look(): Promise<View | undefined> {
    const holder = await this.session.reach();
    await this.reading;
    let isBehind = false;
    // Judged in order with the events, of which more may have come by the time that a promise resolves.
    const view = await holder?.ask('look', { notify: this.hasReports }, (screen) => {
      const { isAlive, record } = this.session;
      if (!screen || !isAlive || record.stopRequested) return undefined;
      isBehind = !this.isCurrent;
      return isBehind ? undefined : this.consider(screen);
    });
    // A server that is starting may have begun to read the log again. Callers must not take that for the program's end.
    return isBehind ? this.look() : view;
  }

  /** Looks within this time, unless the session is a plain program that reports nothing. */
  lookSoon(delayMs: number): void {
    const time = performance.now() + delayMs;
    if ((this.due && this.due.time <= time) || (!this.hasReports && (this.view?.verdict ?? NO_REPORTS) === NO_REPORTS))
      return;
    clearTimeout(this.due?.timer);
    const look = () => {
      this.due = undefined;
      this.look().catch(this.parts.onFault);
    };
    this.due = { timer: setTimeout(look, delayMs), time };
  }

  get hasReports(): boolean {
    const { profile, evidence } = this.reader;
    return (profile ?? evidence.phase ?? evidence.blocker) !== undefined;
  }

  private consider(screen: ScreenText): View {
    const { reader, evidence } = this;
    // An agent that was killed or suspended takes back none of its reports.
    const isBackInShell = screen.foreground !== evidence.foreground && SHELL.test(basename(screen.foreground ?? ''));
    const isPresent = this.hasReports && (reader.dispatched !== undefined || !isBackInShell);
    const agent = isPresent ? reader.profile : undefined;
    const profile = agent ?? GENERIC;
    const verdict = isPresent ? detectState(profile, evidence, screen, this.parts.isResumed()) : NO_REPORTS;
    const view = { agent, profile, verdict, screen, guard: reader.lastEvent, run: this.session.record.run };

    const remainingMs = this.tentativeWait.remainingMs(verdict, this.view?.verdict, performance.now());
    if (remainingMs > 0) {
      this.lookSoon(remainingMs);
      return { ...view, isSettled: false };
    }
    this.view = { ...view, isSettled: true };
    this.emit('seen');
    return this.view;
  }
}
