import { EventEmitter } from 'node:events';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import { GENERIC } from '@roam/agents/profiles';
import type { AgentSignals, Turn } from '@roam/agents/signals/agent-signals';
import type { Evidence } from '@roam/agents/signals/evidence';
import { detectState } from '@roam/agents/state/detect-state';
import type { DetectedState } from '@roam/agents/state/detected-state';
import type { EventReader } from '@roam/agents/state/event-reader';
import { StateFilter } from '@roam/agents/state/state-filter';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { ScreenText } from '@roam/protocol/terminal';
import type { Journals } from '../../history/journals.ts';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import { readEndOfFile } from '../../platform/read-end.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { isShellName } from '../../sessions/shells/shell-command.ts';
import { EventFeed } from './event-feed.ts';

/** How long after Enter the agent may take to begin a turn. */
export const ACCEPT_TIMEOUT_MS = 10_000;

/** The screen is read this soon after it changes. During a turn a spinner changes it all the time, so the delay is longer. */
const OBSERVE_DELAY_MS = 50;
const WORKING_OBSERVE_DELAY_MS = 500;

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
  /** The last time at which the agent is known to have been unable to begin a prompt, or 0. See `holdsPrompt`. */
  promptHeldUntil: number;
  /** False while the screen may still be catching up with the agent's reports. */
  isStable: boolean;
}

interface TrackerDeps {
  journals: Journals;
  clock: Clock;
  /** What the rest of the server knows that bears on the agent's state. */
  context(profile: Profile): Omit<Evidence, 'profile' | 'signals' | 'screen' | 'readFile'>;
  onError: OnError;
}

/** Whether a prompt that the agent has been given has to wait: in the agent's own queue, or behind a dialog about it. */
export const holdsPrompt = ({ hasQueuedPrompt, dialog, isObstacle }: DetectedState) =>
  hasQueuedPrompt === true || (dialog !== undefined && !isObstacle);

const PLAIN_PROGRAM: DetectedState = {
  state: 'running',
  reason: 'The program is running, and does not report a state.',
};

interface Events {
  /** After each stable observation, and once more after the program has ended. */
  observed: [];
  /**
   * A turn has begun, now or while no server followed the session. The object is filled in as the turn goes on. A new
   * server may emit turns again that an earlier server has emitted.
   */
  turn: [turn: Turn, run: number];
}

/** Follows one session's events and screen, to detect what its agent is doing. */
export class AgentStateTracker extends EventEmitter<Events> {
  readonly session: ManagedSession;
  readonly reader: EventReader;
  /** The latest stable observation. It is undefined while the session is not running. */
  observation: Observation | undefined;

  /** Holds the events that arrive while the event log is being read, so that all events are taken in order. */
  private backlog: SessionEvent[] | undefined;
  private logReading: Promise<void> = Promise.resolve();
  private readonly feed: EventFeed;
  private readonly filter = new StateFilter();
  /** The state is about to change unless the agent shows a sign of life. A spinner in its title is such a sign. */
  private isWaitingForSilence = false;
  private scheduled: { timer: Timer; time: number } | undefined;
  private readonly deps: TrackerDeps;

  constructor(session: ManagedSession, reader: EventReader, deps: TrackerDeps) {
    super();
    this.session = session;
    this.reader = reader;
    this.deps = deps;
    this.feed = new EventFeed(session, reader, { ...deps, onTurn: (turn, run) => this.emit('turn', turn, run) });

    session.on('event', (event) => {
      if (this.backlog) {
        this.backlog.push(event);
        return;
      }
      this.feed.take(event);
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
      await this.feed.readLog().catch(this.deps.onError);
      // If another reading has been queued meanwhile, that one empties the backlog.
      if (this.logReading !== reading) return;
      for (const event of this.backlog ?? []) this.feed.take(event);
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
    const spans = findAdapter(this.reader.profile ?? {})?.screen?.needsColours;
    const request = { notify: this.reportsState, spans, spinner: this.isWaitingForSilence };
    const observation = await holder?.requestInOrder('look', request, (screen) => {
      const { isAlive, record } = this.session;
      if (!screen || !isAlive || record.stopRequested) return undefined;
      wasBehind = !this.isCaughtUp;
      return wasBehind ? undefined : this.interpret(screen);
    });
    // Another reading of the log began meanwhile. Try again, since callers take undefined for the program's end.
    return wasBehind ? this.observe() : observation;
  }

  observeWithin(delayMs: number): void {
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

  /** Whether the program that has reported a state is still there. */
  private isPresent({ foreground }: ScreenText): boolean {
    const { reader, signals } = this;
    if (!this.reportsState || reader.dispatched) return this.reportsState;
    if (foreground === signals.foreground) return true;
    // An agent that is killed or suspended cannot take its reports back. A shell in the foreground shows that it has gone.
    // And an agent that is known only by its title never takes anything back.
    return !isShellName(foreground ?? '') && (signals.phase ?? signals.blocker) !== undefined;
  }

  private interpret(screen: ScreenText): Observation {
    const { reader, signals, observation: before } = this;
    const { clock, context } = this.deps;
    const { run, cols, rows } = this.session.record;
    const isPresent = this.isPresent(screen);
    const agent = isPresent ? reader.profile : undefined;
    const profile = agent ?? GENERIC;
    const raw = isPresent
      ? detectState({ profile, signals, screen, readFile: readEndOfFile, ...context(profile) })
      : PLAIN_PROGRAM;

    const moment = {
      now: clock.now(),
      monotonic: clock.monotonic(),
      size: `${cols}x${rows}`,
      lastInput: signals.anyInput,
    };
    const { detected, isStable, recheckMs } = this.filter.apply(raw, before?.detected, moment);
    const promptHeldUntil = before && holdsPrompt(before.detected) ? moment.now : (before?.promptHeldUntil ?? 0);
    const observation = { agent, profile, detected, screen, guard: reader.lastEvent, run, promptHeldUntil, isStable };
    this.isWaitingForSilence = raw.fallback !== undefined;
    if (recheckMs !== undefined) this.observeWithin(recheckMs);
    if (!isStable) return observation;
    this.observation = observation;
    this.emit('observed');
    return observation;
  }
}
