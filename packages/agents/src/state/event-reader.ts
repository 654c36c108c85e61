import { createHash } from 'node:crypto';
import type { SessionEvent } from '@roam/protocol/session-events';
import * as z from 'zod';
import { parseStatus } from '../adapter-api/status-report.ts';
import { matches, type Profile } from '../profile/schema.ts';
import { GENERIC } from '../profiles.ts';
import { AgentPast, savedPastSchema } from '../signals/agent-past.ts';
import { AgentSignals, type SavedSignals, type Turn } from '../signals/agent-signals.ts';
import { parseHook } from '../signals/hook-payload.ts';

/** A server may be killed before it has dealt with a turn, so the next one is given this many turns again. */
const RECENT_TURNS = 8;

export interface TurnOfRun {
  turn: Turn;
  run: number;
}

interface SavedState {
  activeAt: number;
  profile: string | undefined;
  signals: SavedSignals;
  /** Without the turn that `signals` has. */
  recentTurns: TurnOfRun[];
}

const savedReaderSchema = z.object({
  run: z.int(),
  lastEvent: z.int(),
  lastEventAt: z.number(),
  past: savedPastSchema,
  /** Identifies the version of roam and the profiles by which `state` was worked out. */
  rules: z.string(),
  state: z.custom<SavedState>(),
});
export type SavedReader = z.infer<typeof savedReaderSchema>;

/** Follows a session's event log, to know the current run, which agent is running, and what that agent has signalled. */
export class EventReader {
  run = 0;
  /** The number of the last event that was applied. */
  lastEvent = 0;
  lastEventAt = 0;
  /** The time of the last event, not counting changes of the title. */
  activeAt = 0;
  /** The profile of the running agent: the dispatched profile, or else that of an agent recognised in a shell. */
  profile: Profile | undefined;
  /** The signals of the running agent. They start afresh with each run and each newly recognised agent. */
  evidence: AgentSignals;
  /** The profile that the session was dispatched with. Undefined for a plain command, such as a shell. */
  readonly dispatched: Profile | undefined;
  readonly past = new AgentPast();
  /** Oldest first. */
  recentTurns: TurnOfRun[] = [];

  /** Set while the log is read again under new rules. `past` already covers the events up to here. */
  private pastEnd: { run: number; lastEvent: number } | undefined;
  private readonly listProfiles: () => Profile[];

  constructor(dispatched: Profile | undefined, listProfiles: () => Profile[]) {
    this.dispatched = dispatched;
    this.listProfiles = listProfiles;
    this.profile = dispatched;
    this.evidence = new AgentSignals(dispatched ?? GENERIC);
  }

  /** Ignores an event that was applied before. Returns the turn that begins with this event, if one does. */
  take(event: SessionEvent): Turn | undefined {
    // If the end of the log was lost, as in a power cut, the next run uses the same numbers again.
    const startsNewRun = event.type === 'start' && event.run > this.run;
    if (event.number <= this.lastEvent && !startsNewRun) return undefined;
    const isInPast = this.isInPast(event);
    if (!isInPast) {
      if (event.number > (this.pastEnd ?? this).lastEvent + 1) this.past.noteGap(this.lastEventAt);
      this.pastEnd = undefined;
    }
    this.lastEvent = event.number;
    this.lastEventAt = event.time;
    if (event.type === 'start') {
      this.run = event.run;
      this.resetAgent(this.dispatched);
    }
    const recognised = this.dispatched ? undefined : this.recogniseAgent(event);
    if (recognised && recognised.name !== this.profile?.name) this.resetAgent(recognised);

    if (event.type !== 'title') this.activeAt = event.time;

    const { phase: phaseBefore, turn: turnBefore } = this.evidence;
    this.evidence.applyEvent(event);
    const { turn } = this.evidence;
    this.updatePast(event, isInPast);
    // An agent clears its status or its title when it exits, which here means that the shell is back.
    if (!this.dispatched && phaseBefore && !this.evidence.phase) this.resetAgent(undefined);
    if (!turn || turn === turnBefore) return undefined;
    this.recentTurns = [...this.recentTurns, { turn, run: this.run }].slice(-RECENT_TURNS);
    return turn;
  }

  /** Returns what `restore` needs, to be stored as JSON. Returns undefined if what was restored covers more events. */
  save(version: string): SavedReader | undefined {
    const { run, lastEvent, lastEventAt, activeAt, evidence, pastEnd } = this;
    if (pastEnd && (run < pastEnd.run || lastEvent < pastEnd.lastEvent)) return undefined;
    const recentTurns = this.recentTurns.filter(({ turn }) => turn !== evidence.turn);
    const state = { activeAt, profile: this.profile?.name, signals: evidence.save(), recentTurns };
    return { run, lastEvent, lastEventAt, past: this.past.save(), rules: this.describeRules(version), state };
  }

  /**
   * Continues from where an earlier reader was saved. If roam or the profiles have changed since, only `past` is
   * restored, and the log has to be read from its start. Data that does not fit is ignored.
   */
  restore(json: unknown, version: string): void {
    const { data: saved } = savedReaderSchema.safeParse(json);
    if (!saved) return;
    const { run, lastEvent, lastEventAt, state } = saved;
    this.past.restore(saved.past);
    if (saved.rules !== this.describeRules(version)) {
      this.pastEnd = { run, lastEvent };
      return;
    }
    Object.assign(this, { run, lastEvent, lastEventAt, activeAt: state.activeAt });
    this.resetAgent(this.dispatched ?? this.listProfiles().find(({ name }) => name === state.profile));
    this.evidence.restore(state.signals);
    const { turn } = this.evidence;
    this.recentTurns = [...state.recentTurns, ...(turn ? [{ turn, run }] : [])];
  }

  private describeRules(version: string): string {
    const profiles = JSON.stringify(this.dispatched ?? this.listProfiles());
    return `${version} ${createHash('sha256').update(profiles).digest('base64url')}`;
  }

  private isInPast(event: SessionEvent): boolean {
    if (!this.pastEnd || event.number > this.pastEnd.lastEvent) return false;
    return event.type !== 'start' || event.run <= this.pastEnd.run;
  }

  /** New rules may find an agent in old events, but the hooks of those events must not count twice. */
  private updatePast(event: SessionEvent, isInPast: boolean): void {
    if (!this.profile) return;
    this.past.hadAgentByHand ||= !this.dispatched;
    this.past.firstTurnAt ??= this.evidence.turn?.time;
    const hook = event.type === 'hook' && !isInPast ? parseHook(event.payload) : undefined;
    if (hook && hook.source === this.profile.hooks) this.past.applyHook(hook, event.time);
  }

  private resetAgent(profile: Profile | undefined): void {
    // An agent that was killed, or lost with its holder, has not reported the end of its turn.
    this.evidence.endTurn('interrupted', Math.max(this.activeAt, this.evidence.phase?.time ?? 0));
    this.profile = profile;
    this.evidence = new AgentSignals(profile ?? GENERIC);
  }

  /** An agent that someone starts in a shell is recognised by its title, or by the `app` of its status report. */
  private recogniseAgent(event: SessionEvent): Profile | undefined {
    if (event.type === 'title')
      return this.listProfiles().find(({ state }) =>
        [state.title_ready, state.title_name].some((pattern) => matches(pattern, event.title)),
      );
    const app = event.type === 'status' ? parseStatus(event.report).app : undefined;
    return app === undefined ? undefined : this.listProfiles().find((profile) => profile.app === app);
  }
}
