import type { SessionEvent } from '@roam/protocol/session-events';
import { AgentPast } from './agent-past.ts';
import { AgentSignals } from './agent-signals.ts';
import { parseHook } from './hook-payload.ts';
import { matches, type Profile } from './profile/schema.ts';
import { GENERIC } from './profiles.ts';
import { parseStatus } from './status-report.ts';

/** Reads a session's event log: which run it is, which agent is in it, and what that agent has shown. */
export class EventReader {
  run = 0;
  lastEvent = 0;
  /** When a person or the program last did anything but change the title. */
  activeAt = 0;
  /** The profile that the session was dispatched from, or else of an agent that has made itself known. */
  profile: Profile | undefined;
  evidence: AgentSignals;
  readonly dispatched: Profile | undefined;
  readonly past = new AgentPast();

  private readonly known: () => Profile[];

  constructor(dispatched: Profile | undefined, known: () => Profile[]) {
    this.dispatched = dispatched;
    this.known = known;
    this.profile = dispatched;
    this.evidence = new AgentSignals(dispatched ?? GENERIC);
  }

  /** Events that were seen before are passed over. */
  take(event: SessionEvent): void {
    if (event.number <= this.lastEvent) return;
    this.lastEvent = event.number;
    if (event.type !== 'title') this.activeAt = event.time;
    if (event.type === 'start') {
      this.run = event.run;
      this.begin(this.dispatched);
    }
    const newcomer = this.dispatched ? undefined : this.recognise(event);
    if (newcomer && newcomer.name !== this.profile?.name) this.begin(newcomer);

    const hadPhase = this.evidence.phase !== undefined;
    this.evidence.take(event);
    this.notePast(event);
    // It has cleared its status or its title, as agents do when they exit.
    if (!this.dispatched && hadPhase && !this.evidence.phase) this.begin(undefined);
  }

  private notePast(event: SessionEvent): void {
    const { past, profile, dispatched, evidence } = this;
    if (!profile) return;
    past.hadAgentByHand ||= !dispatched;
    past.firstTurnAt ??= evidence.turn?.time;
    const hook = event.type === 'hook' ? parseHook(event.payload) : undefined;
    if (hook && hook.source === profile.hooks) past.takeHook(hook, event.time);
  }

  private begin(profile: Profile | undefined): void {
    this.profile = profile;
    this.evidence = new AgentSignals(profile ?? GENERIC);
  }

  private recognise(event: SessionEvent): Profile | undefined {
    if (event.type === 'title') return this.known().find(({ state }) => matches(state.title_ready, event.title));
    const app = event.type === 'status' ? parseStatus(event.report).app : undefined;
    return app === undefined ? undefined : this.known().find((profile) => profile.app === app);
  }
}
