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
import type { Journals } from '../../history/journals.ts';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';

/** The screen is read this soon after it changes. During a turn a spinner changes it all the time, so the delay is longer. */
const OBSERVE_DELAY_MS = 50;
const WORKING_OBSERVE_DELAY_MS = 500;

const SHELL_NAME = /^-?(ba|da|z|k|c|tc|fi|)sh$|^-?nu$/;

/** What the tracker found when it read a running session's screen and events. */
export interface Observation {
  /** The profile of the agent in the session. It is undefined if the program is not an agent. */
  agent: Profile | undefined;
  /** How to read the program and type to it: the agent's profile, or else the generic profile. */
  profile: Profile;
  detected: DetectedState;
  screen: ScreenText;
  /** The number of the last event before the screen was read. The holder refuses a write with this guard if there is a later event. */
  guard: number;
  run: number;
  /** The last time at which the agent is known to have had a prompt in its own queue, or 0. */
  promptQueuedUntil: number;
  /** False while the screen may still be catching up with the agent's reports. */
  isStable: boolean;
}

interface TrackerDeps {
  journals: Journals;
  clock: Clock;
  /** Whether the agent has a conversation from an earlier run. */
  isResumed(): boolean;
  onError: OnError;
}

const PLAIN_PROGRAM: DetectedState = {
  state: 'running',
  reason: 'The program is running, and does not report a state.',
};

/**
 * Follows one session's events and screen, to detect what its agent is doing.
 * It emits `observed` after each stable observation, and once more after the program has ended.
 */
export class AgentStateTracker extends EventEmitter<{ observed: [] }> {
  readonly session: ManagedSession;
  readonly reader: EventReader;
  /** The latest stable observation. It is undefined while the session is not running. */
  observation: Observation | undefined;

  /** Holds the events that arrive while the event log is being read, so that all events are taken in order. */
  private backlog: SessionEvent[] | undefined;
  private logReading: Promise<void> = Promise.resolve();
  private readonly tentativeWait = new TentativeWait();
  private scheduled: { timer: Timer; time: number } | undefined;
  private readonly deps: TrackerDeps;

  constructor(session: ManagedSession, reader: EventReader, deps: TrackerDeps) {
    super();
    this.session = session;
    this.reader = reader;
    this.deps = deps;

    session.on('event', (event) => {
      if (this.backlog) {
        this.backlog.push(event);
        return;
      }
      reader.take(event);
      this.observeWithin(0);
    });
    session.on('screen-changed', () => {
      const isWorking = this.observation?.detected.state === 'working';
      this.observeWithin(isWorking ? WORKING_OBSERVE_DELAY_MS : OBSERVE_DELAY_MS);
    });
    session.on('connected', () => this.catchUp().then(() => this.observeWithin(0)));
    session.on('ended', () => {
      this.observation = undefined;
      this.catchUp().then(() => this.emit('observed'));
    });
  }

  /** What the agent's events add up to so far. */
  get signals(): AgentSignals {
    return this.reader.evidence;
  }

  /** False while the event log is being read, when `signals` may be out of date. */
  get isCaughtUp(): boolean {
    return this.backlog === undefined;
  }

  /** Whether the session is an agent, or a program that reports its state. Other programs' screens are not watched. */
  get reportsState(): boolean {
    return (this.reader.profile ?? this.signals.phase ?? this.signals.blocker) !== undefined;
  }

  /** Reads the event log, for the events that happened while the server was not connected to the holder. */
  catchUp(): Promise<void> {
    this.backlog ??= [];
    const reading: Promise<void> = this.logReading.then(async () => {
      try {
        for await (const batch of this.deps.journals.events(this.session.id))
          for (const event of batch) this.reader.take(event);
      } catch (error) {
        this.deps.onError(error);
      }
      // If another reading has been queued meanwhile, that one empties the backlog.
      if (this.logReading !== reading) return;
      for (const event of this.backlog ?? []) this.reader.take(event);
      this.backlog = undefined;
    });
    this.logReading = reading;
    return this.deps.clock.unlessStopped(reading);
  }

  /** Reads the screen now. Returns undefined if the program has ended or is being stopped. */
  async observe(): Promise<Observation | undefined> {
    const holder = await this.session.waitForHolder();
    await this.logReading;
    let wasBehind = false;
    // The screen is interpreted as soon as it arrives. By the time a promise resolved, later events could have come.
    const observation = await holder?.requestInOrder('look', { notify: this.reportsState }, (screen) => {
      const { isAlive, record } = this.session;
      if (!screen || !isAlive || record.stopRequested) return undefined;
      wasBehind = !this.isCaughtUp;
      return wasBehind ? undefined : this.interpret(screen);
    });
    // Another reading of the log began meanwhile. Try again, since callers take undefined for the program's end.
    return wasBehind ? this.observe() : observation;
  }

  private observeWithin(delayMs: number): void {
    const { clock, onError } = this.deps;
    const time = clock.monotonic() + delayMs;
    if (this.scheduled && this.scheduled.time <= time) return;
    // A program that has stopped reporting is observed once more, which clears its last state.
    if (!this.reportsState && (this.observation?.detected ?? PLAIN_PROGRAM) === PLAIN_PROGRAM) return;
    this.scheduled?.timer.cancel();
    const observe = () => {
      this.scheduled = undefined;
      this.observe().catch(onError);
    };
    this.scheduled = { timer: clock.after(delayMs, observe, this.session.removed), time };
  }

  private interpret(screen: ScreenText): Observation {
    const { reader, signals } = this;
    // An agent that is killed or suspended cannot take its reports back. A shell in the foreground shows that it has gone.
    const isBackInShell =
      screen.foreground !== signals.foreground && SHELL_NAME.test(basename(screen.foreground ?? ''));
    const isPresent = this.reportsState && (reader.dispatched !== undefined || !isBackInShell);
    const agent = isPresent ? reader.profile : undefined;
    const profile = agent ?? GENERIC;
    const detected = isPresent ? detectState(profile, signals, screen, this.deps.isResumed()) : PLAIN_PROGRAM;
    const before = this.observation;
    const promptQueuedUntil = before?.detected.hasQueuedPrompt
      ? this.deps.clock.now()
      : (before?.promptQueuedUntil ?? 0);
    const { run } = this.session.record;
    const observation = { agent, profile, detected, screen, guard: reader.lastEvent, run, promptQueuedUntil };

    const remainingMs = this.tentativeWait.remainingMs(detected, before?.detected, this.deps.clock.monotonic());
    if (remainingMs > 0) {
      this.observeWithin(remainingMs);
      return { ...observation, isStable: false };
    }
    this.observation = { ...observation, isStable: true };
    this.emit('observed');
    return this.observation;
  }
}
