import type { SessionEvent } from '@roam/protocol/session-events';
import { parseStatus } from '../adapter-api/status-report.ts';
import { matches, type Profile } from '../profile/schema.ts';
import { GENERIC } from '../profiles.ts';
import { AgentPast } from '../signals/agent-past.ts';
import { AgentSignals, type Turn } from '../signals/agent-signals.ts';
import { parseHook } from '../signals/hook-payload.ts';

/** Follows a session's event log, to know the current run, which agent is running, and what that agent has signalled. */
export class EventReader {
  run = 0;
  /** The number of the last event that was applied. */
  lastEvent = 0;
  /** The time of the last event, not counting changes of the title. */
  activeAt = 0;
  /** The profile of the running agent: the dispatched profile, or else that of an agent recognised in a shell. */
  profile: Profile | undefined;
  /** The signals of the running agent. They start afresh with each run and each newly recognised agent. */
  evidence: AgentSignals;
  /** The profile that the session was dispatched with. Undefined for a plain command, such as a shell. */
  readonly dispatched: Profile | undefined;
  readonly past = new AgentPast();

  private readonly listProfiles: () => Profile[];

  constructor(dispatched: Profile | undefined, listProfiles: () => Profile[]) {
    this.dispatched = dispatched;
    this.listProfiles = listProfiles;
    this.profile = dispatched;
    this.evidence = new AgentSignals(dispatched ?? GENERIC);
  }

  /** Ignores an event that was applied before. Returns the turn that begins with this event, if one does. */
  take(event: SessionEvent): Turn | undefined {
    if (event.number <= this.lastEvent) return undefined;
    this.lastEvent = event.number;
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
    this.updateHistory(event);
    // An agent clears its status or its title when it exits, which here means that the shell is back.
    if (!this.dispatched && phaseBefore && !this.evidence.phase) this.resetAgent(undefined);
    return turn === turnBefore ? undefined : turn;
  }

  private updateHistory(event: SessionEvent): void {
    if (!this.profile) return;
    this.past.hadAgentByHand ||= !this.dispatched;
    this.past.firstTurnAt ??= this.evidence.turn?.time;
    const hook = event.type === 'hook' ? parseHook(event.payload) : undefined;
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
