import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import type { Conversation, ConversationUpdate } from '@roam/protocol/conversation';
import type { Branch } from '../../history/conversation/branches.ts';
import type { PageQuery, UpdateQuery } from '../../history/conversation/read.ts';
import type { TimeRange } from '../../history/conversation/state.ts';
import type { AgentRegistry } from '../agent-registry.ts';
import type { SessionAgent } from '../session-agent.ts';
import { ConversationKeeper, hasStore, type KeeperDeps } from './conversation-keeper.ts';

interface Events {
  /** Entries of this session's conversation may have been added, changed or removed. */
  changed: [sessionId: string];
}

interface ConversationsDeps extends KeeperDeps {
  agents: AgentRegistry;
}

/** The conversations that roam stores, one for each session. The work is done in history/conversation/, off the main thread. */
export class Conversations extends EventEmitter<Events> {
  private readonly keepers = new WeakMap<SessionAgent, ConversationKeeper>();
  private readonly deps: ConversationsDeps;

  constructor(deps: ConversationsDeps) {
    super();
    this.setMaxListeners(0);
    this.deps = deps;
    const { agents, inbox, clock } = deps;
    agents.onEach((agent) => this.follow(agent));
    inbox.on('saved', (agent, { id, status }, before) => {
      if (status === 'typed' && before?.status === 'queued') this.keeperOf(agent).typedAt.set(id, clock.now());
      if (before && (status !== 'queued' || before.status !== 'queued')) this.keeperOf(agent).catchUpSoon();
    });
  }

  /** Stores what agents did while no server ran. */
  start(): void {
    const behind = this.deps.agents.all().filter((agent) => this.mayBeBehind(agent));
    for (const agent of behind) if (agent.session.isAlive) this.keeperOf(agent).catchUpSoon();
    void this.catchUpInTurn(behind.filter(({ session }) => !session.isAlive));
  }

  /**
   * Whether a session may have turns that are not stored yet. One that ended under 0.1.0 has no store, and only reading it
   * tells whether an agent ran in it. It gets a store even if none did, so it is read only once.
   */
  mayBeBehind(agent: SessionAgent): boolean {
    const { session, profile, tracker } = agent;
    const { settings, inbox, unfinished } = this.deps;
    if (this.keepers.get(agent)?.isBehind) return true;
    if (!session.isAlive)
      return (
        unfinished.has(session.id) || (!hasStore(this.deps, agent) && existsSync(settings.home.session(session.id)))
      );
    return Boolean(profile || tracker.reader.past.firstTurnAt || inbox.first(agent));
  }

  /** Resolves once all that the agent CLI has saved so far is stored. */
  catchUp(agent: SessionAgent): Promise<void> {
    return this.keeperOf(agent).catchUp();
  }

  /** Like `catchUp`, but never fails. A reader can still have what is stored, if the disk is full. */
  catchUpIfPossible(agent: SessionAgent): Promise<void> {
    return this.keeperOf(agent).catchUpIfPossible();
  }

  async page(agent: SessionAgent, query: PageQuery): Promise<Conversation> {
    await this.catchUpIfPossible(agent);
    return this.deps.journals.query(agent.session.id, 'conversationPage', query);
  }

  /** Returns what has been stored since a cursor. */
  update({ session }: SessionAgent, query: UpdateQuery): Promise<ConversationUpdate> {
    return this.deps.journals.query(session.id, 'conversationUpdate', query);
  }

  /** Replaces the ranges of time whose turns a rewind has undone. Pages leave those turns out, and search still finds them. */
  async setUndone(agent: SessionAgent, ranges: TimeRange[]): Promise<void> {
    await this.keeperOf(agent).change(() => this.deps.journals.query(agent.session.id, 'setUndoneTurns', { ranges }));
  }

  /** Keeps the store's file as it is until `read` is done. */
  whileUnchanged(agent: SessionAgent, read: () => Promise<void>): Promise<void> {
    return this.keeperOf(agent).change(read);
  }

  /** Makes a fork's conversation begin with a part of its source's. A second call does nothing. */
  async inherit(fork: SessionAgent, source: SessionAgent, { until, undone }: Branch): Promise<void> {
    await this.catchUp(source);
    const query = { sourceId: source.session.id, until, undone };
    await this.keeperOf(fork).change(() => this.deps.journals.query(fork.session.id, 'inheritConversation', query));
    if (fork.session.isAlive) this.keeperOf(fork).catchUpSoon();
  }

  /** Returns a part of a conversation as Markdown of at most `maxLength` characters, or '' if that part is empty. */
  async writeHandOver(source: SessionAgent, { until, undone }: Branch, maxLength: number): Promise<string> {
    await this.catchUp(source);
    return this.deps.journals.query(source.session.id, 'handOver', { until, undone, maxLength });
  }

  /** After an upgrade there can be thousands. They do not wait for a reader, because their CLIs delete old transcripts. */
  private async catchUpInTurn(agents: SessionAgent[]): Promise<void> {
    for (const agent of agents) await this.deps.clock.unlessStopped(this.catchUpIfPossible(agent));
  }

  private follow(agent: SessionAgent): void {
    const { session, tracker } = agent;
    const onSign = () => this.keeperOf(agent).catchUpSoon();
    session.on('event', ({ type }) => type === 'hook' && onSign());
    // Events may have come while the holder was not connected.
    const onSignIfKept = () => (agent.record || this.keepers.has(agent) || hasStore(this.deps, agent)) && onSign();
    session.on('connected', onSignIfKept).on('ended', onSignIfKept);
    let wasWorking = false;
    tracker.on('observed', () => {
      const isWorking = agent.profile?.hooks !== undefined && agent.activity?.state === 'working';
      if (isWorking || wasWorking) onSign();
      wasWorking = isWorking;
    });
  }

  private keeperOf(agent: SessionAgent): ConversationKeeper {
    const keeper =
      this.keepers.get(agent) ?? new ConversationKeeper(agent, this.deps, () => this.emit('changed', agent.session.id));
    this.keepers.set(agent, keeper);
    return keeper;
  }
}
