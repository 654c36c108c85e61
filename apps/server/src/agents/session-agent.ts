import { type Conversation, launchCommand } from '@roam/agents/command-line';
import { EventReader } from '@roam/agents/event-reader';
import type { Profile } from '@roam/agents/profile/schema';
import { resolveProfile } from '@roam/agents/profiles';
import { plainSummary } from '@roam/agents/summary';
import { TOKEN_VARIABLE } from '@roam/home/home';
import { messageOf } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-view';
import type { FastifyBaseLogger } from 'fastify';
import { issueAgentToken } from '../access/authenticate.ts';
import type { SessionHost } from '../host/holders/host.ts';
import type { AgentRecord } from '../platform/database/records/agent.ts';
import type { PerSessionTable } from '../platform/database/tables.ts';
import type { Settings } from '../platform/settings.ts';
import type { Outfit, Relaunch, Supervised } from '../sessions/managed-session.ts';
import { Keyboard } from './keyboard.ts';
import { Observer } from './state/tracker.ts';

export interface OccupantParts {
  table: PerSessionTable<AgentRecord>;
  settings: Settings;
  host: SessionHost;
  log: FastifyBaseLogger;
}

const NO_CONVERSATION: Conversation = { id: null, isStarted: false };

/** Whatever runs in a session, as roam understands it: a dispatched agent, one typed into a shell, or any program. */
export class Occupant {
  readonly session: Supervised;
  readonly observer: Observer;
  readonly keyboard: Keyboard;
  /** Set for a dispatched agent, with its profile. */
  record: AgentRecord | undefined;
  readonly dispatched: Profile | undefined;
  /** The last message that it was given. */
  task: string | undefined;
  /** The agent that ended its last turn, if one did. */
  interrupter: string | undefined;

  private readonly parts: OccupantParts;

  constructor(session: Supervised, parts: OccupantParts) {
    const { table, settings, host, log } = parts;
    const record = table.get(session.id);
    this.session = session;
    this.parts = parts;
    this.record = record;
    this.dispatched =
      record && resolveProfile(record.profile, settings.config.agents[record.profile] ?? record.definition);
    const reader = new EventReader(this.dispatched, () => settings.profiles);
    this.observer = new Observer(session, reader, {
      host,
      isResumed: () => this.record?.conversation.isStarted === true,
      onFault: (err) => log.error({ err, session: session.id }, 'could not read a state'),
    });
    this.keyboard = new Keyboard(this.observer);
    this.observer.on('seen', () => this.noteConversation());
  }

  /** The profile of the agent that is in the session. */
  get agent(): Profile | undefined {
    return this.dispatched ?? this.observer.view?.agent;
  }

  /** By a fresh look, since an agent may just have left its shell to a person. */
  async holdsAgent(): Promise<boolean> {
    if (this.agent) await this.observer.look();
    return this.agent !== undefined;
  }

  /** An agent's credential counts for as long as the run that it was issued to, and for its processes while it sleeps. */
  get tokenHash(): string | undefined {
    return this.session.isAlive || this.session.record.dormant === 'idle' ? this.record?.tokenHash : undefined;
  }

  /** Who has stopped it, if that stands. A stop for idling is nobody's. */
  get stoppedBy(): 'person' | 'agent' | undefined {
    const { stopRequested, dormant, run } = this.session.record;
    if (!stopRequested || dormant) return undefined;
    return this.record?.runStoppedByAgent === run ? 'agent' : 'person';
  }

  /** A person's stop holds even after a crash or an agent's stop, and no agent's stop takes its place. */
  async stop(by: 'person' | 'agent'): Promise<void> {
    const { session, dispatched } = this;
    if (this.stoppedBy !== 'person') this.note({ runStoppedByAgent: by === 'agent' ? session.record.run : undefined });
    await session.stop();
    if (dispatched && !session.isAlive && !session.record.stopRequested) session.note({ stopRequested: true });
  }

  /** For what has happened, whether or not the disk will take it. */
  note(change: Partial<AgentRecord>): void {
    const record = this.record && { ...this.record, ...change };
    if (!record || JSON.stringify(record) === JSON.stringify(this.record)) return;
    this.record = record;
    try {
      this.parts.table.set(this.session.id, record);
    } catch (err) {
      this.parts.log.error({ err, session: this.session.id }, 'could not store a change');
    }
  }

  describe(plain: Session): Partial<Session> {
    const { dormant, run } = plain;
    const { record, agent, observer, session } = this;
    const { view, evidence } = observer;
    const identity = {
      agent: agent?.name ?? null,
      conversation: record?.conversation.id ?? (agent && evidence.conversation?.id) ?? null,
      startedBy: record?.ancestors[0] ?? null,
    };
    if (dormant === 'queued') {
      return { ...identity, state: 'waiting', process: 'sleeping', summary: 'Queued until fewer agents are working' };
    }
    const last = record?.last;
    if (dormant === 'idle') return { ...identity, state: last?.state ?? 'idle', summary: last?.summary ?? null };
    if (dormant === 'reboot') return { ...identity, state: 'waiting', summary: 'Resumes soon, after a reboot' };
    if (plain.state === 'failed' && evidence.isSettingUp)
      return { ...identity, summary: "Its worktree's set-up failed; its screen says why" };
    if (record && plain.state === 'failed' && last?.state !== 'failed')
      return { ...identity, summary: `It ${describeEnd(plain)}; its screen may say more` };
    if (!session.isAlive) return { ...identity, summary: last?.summary ?? null };
    if (view?.run !== run) return { ...identity, summary: agent ? 'Starting' : null };
    const { state, dialog = null, box } = view.verdict;
    return {
      ...identity,
      state,
      prompt: dialog,
      suggestion: (state === 'completed' && box?.suggestion) || null,
      summary: agent ? plainSummary(evidence, view.verdict, this.task) : null,
    };
  }

  /** Starts a dormant agent. One that cannot start has failed, and its summary says why. */
  async wake(choices?: Relaunch): Promise<void> {
    try {
      await this.session.wake(choices);
    } catch (error) {
      this.note({ last: { state: 'failed', summary: `It could not start. ${messageOf(error)}` } });
      if (this.session.record.dormant) this.session.note({ dormant: null, stopRequested: false, exitCode: null });
      throw error;
    }
  }

  /** Adds the hooks, the tools, the conversation and a new credential to a launch. */
  async outfit({ fresh }: Relaunch): Promise<Outfit | undefined> {
    const { session, dispatched } = this;
    if (!dispatched) return undefined;
    const { settings } = this.parts;
    const { token, hash } = issueAgentToken(session.id);
    await this.parts.host.storeToken(session.id, token);
    await this.observer.catchUp();
    this.noteConversation();

    const before = (!fresh && this.record?.conversation) || NO_CONVERSATION;
    const { command, conversation } = launchCommand(
      dispatched,
      session.record.command,
      before,
      settings.config.allow_tools,
    );
    this.note({ conversation, tokenHash: hash, resumesAtBoot: true });
    return { command, env: { ...session.record.env, [TOKEN_VARIABLE]: token } };
  }

  private noteConversation(): void {
    const { reader, evidence, view } = this.observer;
    const known = this.record?.conversation;
    if (!known || reader.run !== this.session.record.run) return;
    const { id = known.id, isStarted: isReported } = evidence.conversation ?? {};
    const hasWorked = isReported ?? (evidence.turn !== undefined || view?.verdict.state === 'working');
    const wasStarted = known.isStarted && (known.id === id || known.id === null);
    this.note({
      conversation: { id, isStarted: hasWorked || wasStarted },
      transcript: evidence.transcript ?? this.record?.transcript,
    });
  }
}
