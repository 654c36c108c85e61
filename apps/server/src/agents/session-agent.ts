import { isDeepStrictEqual } from 'node:util';
import type { Keys } from '@roam/agents/adapter-api/keys';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { type Conversation, modelInCommand } from '@roam/agents/command-line';
import { keysOf } from '@roam/agents/keys';
import type { Profile } from '@roam/agents/profile/schema';
import { resolveProfile } from '@roam/agents/profiles';
import type { Evidence } from '@roam/agents/signals/evidence';
import type { DetectedState } from '@roam/agents/state/detected-state';
import { EventReader } from '@roam/agents/state/event-reader';
import { oneLine, plainSummary } from '@roam/agents/state/summary';
import { TOKEN_VARIABLE } from '@roam/home/home';
import { errorMessage } from '@roam/protocol/errors';
import type { Dialog } from '@roam/protocol/schemas';
import type { Journals } from '../history/journals.ts';
import { bringConversationToFolder } from '../host/conversations/bring-to-folder.ts';
import type { Host } from '../host/host.ts';
import type { Clock } from '../platform/clock.ts';
import type { AgentRecord } from '../platform/database/records/agent.ts';
import type { PerSessionTable } from '../platform/database/tables.ts';
import type { Logger } from '../platform/log.ts';
import { readEndOfFile } from '../platform/read-end.ts';
import type { Settings } from '../platform/settings.ts';
import type { LaunchOptions, LaunchSpec, ManagedSession } from '../sessions/managed-session.ts';
import { lastConversation, NO_CONVERSATION, planLaunch, withConversation } from './agent-launch.ts';
import { issueAgentToken } from './agent-token.ts';
import { Keyboard } from './keyboard.ts';
import { AgentStateTracker } from './state/tracker.ts';
import { SAVE_DELAY_MS, TranscriptKeeper } from './transcript-keeper.ts';

export interface AgentDeps {
  table: PerSessionTable<AgentRecord>;
  settings: Settings;
  host: Host;
  journals: Journals;
  clock: Clock;
  log: Logger;
  inBundle(name: string): string;
  inboxFacts(agent: SessionAgent): InboxFacts;
}

export type InboxFacts = Pick<Evidence, 'hasWaitingMessage' | 'isDeliveryUnconfirmed'>;

/** What a running agent is doing, according to the latest observation of its current run. */
export interface AgentActivity {
  state: DetectedState['state'];
  summary: string | null;
  dialog: Dialog | null;
  /** The reply that the agent itself suggests in its input box. */
  suggestion: string | null;
  /** A usage limit has stopped its turn. */
  isCutOffByLimit: boolean;
}

/**
 * roam's knowledge of whatever runs in a session. Every session has one of these, whether it runs a dispatched agent,
 * an agent that a person started in a shell, or a program that is not an agent at all.
 */
export class SessionAgent {
  readonly session: ManagedSession;
  readonly tracker: AgentStateTracker;
  readonly keyboard: Keyboard;
  /** These two are set only for a dispatched agent. */
  record: AgentRecord | undefined;
  readonly dispatchedProfile: Profile | undefined;
  /** Set for a dispatched agent whose CLI deletes old transcripts. */
  readonly transcriptKeeper: TranscriptKeeper | undefined;
  /** The text of the last message that roam typed. */
  task: string | undefined;
  /** The session id of the agent that interrupted this one's last turn, if an agent did. */
  interruptedBy: string | undefined;
  /** A summary that a model wrote. It is shown only while `turnStage` is still the stage that it describes. */
  modelSummary: { stage: string; text: string } | undefined;

  /** What clients were last told, to avoid telling them again after each observation. */
  private published: unknown;
  /** When the agent was last observed, it showed a temporary conversation. */
  private isInSideConversation = false;
  private restarts = 0;
  private readonly deps: AgentDeps;

  constructor(session: ManagedSession, deps: AgentDeps) {
    const { table, settings, journals, clock, log } = deps;
    const record = table.get(session.id);
    this.session = session;
    this.deps = deps;
    this.record = record;
    this.dispatchedProfile =
      record && resolveProfile(record.profile, settings.config.agents[record.profile] ?? record.definition);
    const reader = new EventReader(this.dispatchedProfile, () => settings.profiles);
    this.tracker = new AgentStateTracker(session, reader, {
      journals,
      clock,
      context: (profile) => ({
        isResumed: this.record?.conversation.isStarted,
        readKeys: () => this.keysFor(profile),
        ...deps.inboxFacts(this),
      }),
      onError: (err) => log.error({ err, session: session.id }, 'could not read a state'),
    });
    this.keyboard = new Keyboard(this.tracker, clock);
    this.tracker.on('observed', () => this.saveConversation());
    this.transcriptKeeper = this.keepTranscripts();
  }

  /** The profile of the agent in the session, however it was started. It is undefined if the program is not an agent. */
  get profile(): Profile | undefined {
    return this.dispatchedProfile ?? this.tracker.observation?.agent;
  }

  /** The model that the agent uses, as far as its hooks or its command say. */
  get model(): string | undefined {
    return (
      this.tracker.signals.conversation.model ??
      (this.profile && modelInCommand(this.profile, this.session.record.command))
    );
  }

  /** The keys to press. They are read anew each time, since the user can change their key bindings while the agent runs. */
  keysFor(profile: Profile): Keys {
    return keysOf(profile, { ...this.session.record, readFile: readEndOfFile });
  }

  /** Reads the screen again first, because an agent may just have exited and left its shell to a person. */
  async isAgentNow(): Promise<boolean> {
    if (this.profile) await this.tracker.observe();
    return this.profile !== undefined;
  }

  /** Undefined while the session is not running, and until its current run has been observed. */
  get activity(): AgentActivity | undefined {
    const { observation, signals } = this.tracker;
    if (!this.session.isAlive || observation?.run !== this.session.record.run) return undefined;
    const { detected } = observation;
    const { run, state: lastEnd, summary } = this.record?.afterMove ?? {};
    // A move must not hide a result that nobody has seen yet.
    if (lastEnd && run === observation.run && detected.state === 'idle' && !signals.turn && !signals.anyInput)
      return { state: lastEnd, summary: summary ?? null, dialog: null, suggestion: null, isCutOffByLimit: false };
    const fromModel = this.modelSummary?.stage === this.turnStage ? this.modelSummary?.text : undefined;
    return {
      state: detected.state,
      summary: fromModel ?? (this.profile ? plainSummary(signals, detected, this.task) : null),
      dialog: detected.dialog ?? null,
      suggestion: (detected.state === 'completed' && detected.box?.suggestion) || null,
      isCutOffByLimit: detected.usageLimit !== undefined,
    };
  }

  /** A key such as `working 42`, which changes when a turn starts or completes. It is undefined in all other states. */
  get turnStage(): string | undefined {
    const { observation, signals } = this.tracker;
    const state = observation?.agent && observation.detected.state;
    return state === 'working' || state === 'completed' ? `${state} ${signals.turn?.event}` : undefined;
  }

  get hasHadTurn(): boolean {
    return this.record?.conversation.isStarted === true || this.tracker.signals.turn !== undefined;
  }

  /** The agent CLI's own id for its conversation. */
  get conversationId(): string | null {
    if (this.record?.switchedTo !== undefined) return null;
    if (this.isRewound) return this.record?.conversation.id ?? null;
    return this.record?.conversation.id ?? (this.profile && this.tracker.signals.conversation.current?.id) ?? null;
  }

  /** The conversation that the agent's next launch would resume. */
  async conversationToResume(): Promise<Conversation> {
    await this.tracker.catchUp();
    this.saveConversation();
    const { dispatchedProfile: profile, record, session } = this;
    return profile && record ? lastConversation(profile, record, session.record) : NO_CONVERSATION;
  }

  /** Makes the next launch of a stopped agent resume this conversation. Throws if that cannot be stored. */
  resumeNext(conversation: Conversation): void {
    if (!this.record) return;
    const record = {
      ...this.record,
      ...withConversation(this.record, conversation, true),
      switchedTo: undefined,
      rewoundAfterRun: this.session.record.run,
    };
    this.deps.table.set(this.session.id, record);
    this.record = record;
    this.session.markChanged();
  }

  /** Resolves once the agent CLI has had the time to save a turn that ended at `time`. */
  async waitUntilSaved(time: number): Promise<void> {
    const { clock } = this.deps;
    const delayMs = Math.min(time - clock.now(), 0) + SAVE_DELAY_MS;
    if (this.session.isAlive && delayMs > 0) await clock.sleep(delayMs);
  }

  /** The tracker's signals are from a run before the last rewind, and so name a conversation that the agent has left. */
  private get isRewound(): boolean {
    return this.tracker.reader.run <= (this.record?.rewoundAfterRun ?? -1);
  }

  /** The agent has finished a turn without calling any of the hooks that roam gave it. */
  get hasSilentHooks(): boolean {
    const { latest, turn } = this.tracker.signals;
    return this.dispatchedProfile?.hooks !== undefined && !latest.hook && turn?.outcome !== undefined;
  }

  /** A token is valid during the run that it was issued to. It stays valid in an idle stop, for the agent's processes. */
  get isTokenValid(): boolean {
    return this.session.isAlive || this.session.record.dormant === 'idle';
  }

  /** False while another machine has the agent, or may have it. */
  get mayStartForMessage(): boolean {
    return !this.session.isFrozen && this.record?.mayRunOn === undefined;
  }

  /** Who stopped the agent, if it is stopped. An idle stop is roam's own doing, and does not count. */
  get stoppedBy(): 'person' | 'agent' | undefined {
    const { stopRequested, dormant, run } = this.session.record;
    if (!stopRequested || dormant) return undefined;
    return this.record?.runStoppedByAgent === run ? 'agent' : 'person';
  }

  /** Only a person can undo a person's stop. So a person's stop is recorded even if the agent has already ended. */
  async stop(by: 'person' | 'agent'): Promise<void> {
    const { session } = this;
    session.refuseIfFrozen();
    if (this.stoppedBy !== 'person')
      this.updateBestEffort({ runStoppedByAgent: by === 'agent' ? session.record.run : undefined });
    await session.stop();
    session.refuseIfFrozen();
    if (this.record && !session.isAlive && !session.record.stopRequested)
      session.updateBestEffort({ stopRequested: true });
  }

  /** The session may have ended, but it is about to start again, so its messages are still going to be delivered. */
  get isRestarting(): boolean {
    return this.restarts > 0;
  }

  async whileRestarting(restart: () => Promise<void>): Promise<void> {
    this.restarts++;
    try {
      await restart();
    } finally {
      this.restarts--;
      this.session.markChanged();
    }
  }

  /** Starts a dormant agent. If it cannot start, it becomes `failed`, and its summary says why. */
  async wake(options?: LaunchOptions): Promise<void> {
    const { session } = this;
    try {
      await session.wake(options);
    } catch (error) {
      // The user has removed the agent meanwhile, so there is nothing left to start.
      if (session.removed.aborted) return;
      this.updateBestEffort({ last: { state: 'failed', summary: `Could not start. ${errorMessage(error)}` } });
      if (session.record.dormant) session.updateBestEffort({ dormant: null, stopRequested: false, exitCode: null });
      else session.markChanged();
      throw error;
    }
  }

  /** Changes a dispatched agent's record, and keeps the change in memory even if the write fails. */
  updateBestEffort(change: Partial<AgentRecord>): void {
    const record = this.record && { ...this.record, ...change };
    if (!record || this.session.removed.aborted || isDeepStrictEqual(record, this.record)) return;
    this.record = record;
    try {
      this.deps.table.set(this.session.id, record);
    } catch (err) {
      this.deps.log.error({ err, session: this.session.id }, 'could not store a change');
    }
  }

  /** Call this after an observation, or after setting `modelSummary`. It tells clients if anything that they see has changed. */
  publish(): void {
    const { activity, profile, conversationId, hasSilentHooks, turnStage, session } = this;
    this.saveLastState();
    const facts = [
      activity,
      profile?.name,
      conversationId,
      hasSilentHooks,
      turnStage,
      this.record?.last,
      session.record.run,
    ];
    if (activity && isDeepStrictEqual(facts, this.published)) return;
    this.published = facts;
    session.markChanged();
  }

  /** For a dispatched agent, adds roam's hooks and tools, the conversation to resume and a new token to the launch. */
  async buildLaunchSpec({ fresh }: LaunchOptions): Promise<LaunchSpec> {
    const { session, dispatchedProfile } = this;
    if (!dispatchedProfile) return session.record;
    const { host } = this.deps;
    const { token, hash } = issueAgentToken(session.id);
    await host.storeToken(session.id, token);
    const last = await this.conversationToResume();

    const previous = fresh ? NO_CONVERSATION : last;
    if (previous.isStarted && previous.id) {
      await this.transcriptKeeper?.prepareResume(previous.id);
      await bringConversationToFolder(dispatchedProfile, previous.id, session.record);
    }
    const { launch, conversation } = planLaunch(dispatchedProfile, session.record, previous, this.deps);
    if (launch.files.size > 0) await host.storeAgentFiles(launch.files);
    const change = this.record && withConversation(this.record, conversation);
    this.updateBestEffort({
      ...change,
      switchedTo: undefined,
      tokenHash: hash,
      resumesAtBoot: true,
      mayRunOn: undefined,
    });
    return { command: launch.command, env: { ...launch.env, [TOKEN_VARIABLE]: token } };
  }

  private keepTranscripts(): TranscriptKeeper | undefined {
    const { session, tracker, dispatchedProfile } = this;
    const { settings, clock, log } = this.deps;
    const store = dispatchedProfile && findAdapter(dispatchedProfile)?.conversations;
    if (store?.type !== 'files' || !store.folderAfterExpiry) return undefined;
    const keeper = new TranscriptKeeper({
      session,
      sessionFolder: settings.home.session(session.id),
      store,
      clock,
      record: () => this.record,
      markKept: (keptAt) => this.updateBestEffort({ keptAt }),
      onError: (err) => log.error({ err, session: session.id }, 'could not copy a transcript'),
    });
    if (session.isArchived) return keeper;
    const notice = () =>
      keeper.notice(tracker.observation && tracker.signals.turn?.outcome && tracker.signals.turn.event);
    tracker.on('observed', notice);
    session.on('changed', notice);
    notice();
    return keeper;
  }

  /** Saves what the session will show once the agent has no process. */
  private saveLastState(): void {
    const { activity, session, tracker } = this;
    if (!session.isAlive) {
      const reply = tracker.signals.turn?.reply;
      if (reply && !session.record.dormant)
        this.updateBestEffort({ last: { state: 'completed', summary: oneLine(reply) } });
      return;
    }
    if (!activity || activity.state === 'running' || session.record.stopRequested) return;
    // The summary changes often during a turn, and is not worth a write each time.
    if (activity.state === 'working' && this.record?.last?.state === 'working') return;
    this.updateBestEffort({ last: { state: activity.state, summary: activity.summary } });
  }

  /** Saves which conversation the agent has, so that its next run can resume it. */
  private saveConversation(): void {
    const { reader, signals, observation } = this.tracker;
    if (!this.record || reader.run !== this.session.record.run || this.isRewound) return;
    const saved = this.record.conversation;
    const { id = saved.id, isStarted: reportsStarted } = signals.conversation.current ?? {};
    const hasWorked = reportsStarted ?? (signals.turn !== undefined || observation?.detected.state === 'working');
    const wasStarted = saved.isStarted && (saved.id === id || saved.id === null);
    if (observation) {
      const sideConversation = findAdapter(observation.profile)?.screen?.sideConversation;
      this.isInSideConversation = observation.screen.lines.some((line) => sideConversation?.test(line));
    }
    const { switchedTo, transcript } = signals.conversation;
    const isSwitched = id !== null && !this.isInSideConversation && !(switchedTo && id.startsWith(switchedTo));
    this.updateBestEffort({
      ...withConversation(this.record, { id, isStarted: hasWorked || wasStarted }),
      switchedTo: isSwitched ? switchedTo : undefined,
      transcript: transcript ?? this.record.transcript,
    });
  }
}
