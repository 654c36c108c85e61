import { type FSWatcher, watch } from 'node:fs';
import { basename, dirname } from 'node:path';
import pLimit from 'p-limit';
import type { MessageCursor } from '../../history/conversation/catch-up.ts';
import { locateTranscript } from '../../history/conversation/hooks.ts';
import { storeStamp } from '../../history/conversation/store.ts';
import type { Journals } from '../../history/journals.ts';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Inbox } from '../inbox/inbox.ts';
import type { SessionAgent } from '../session-agent.ts';
import { changedMessages } from './changed-messages.ts';
import type { UnfinishedTable } from './unfinished-table.ts';

/** Signs of change come in bursts, and each write to the store waits for the disk. */
const GATHER_MS = 150;
/** A CLI can save the end of a turn after it has reported it, and not every file system tells of changes. */
const LAST_LOOK_MS = 2000;
/** While the store cannot be written, as on a full disk, it is tried again this often. */
const RETRY_MS = 30_000;

export interface KeeperDeps {
  journals: Journals;
  inbox: Inbox;
  unfinished: UnfinishedTable;
  settings: Settings;
  clock: Clock;
  onError: OnError;
}

export const hasStore = ({ settings }: KeeperDeps, { session }: SessionAgent) =>
  storeStamp(settings.home.session(session.id)) !== undefined;

/** Keeps one session's stored conversation up to date. It acts only on a sign of change, so an idle agent costs nothing. */
export class ConversationKeeper {
  /** When this server typed each message that the store does not know as typed yet. */
  readonly typedAt = new Map<string, number>();

  private readonly oneAtATime = pLimit(1);
  /** A catching up that has not begun yet, and so can serve later callers too. */
  private waiting: Promise<void> | undefined;
  private timer: Timer | undefined;
  private lastLook: Timer | undefined;
  private watched: { path: string; watcher: FSWatcher } | undefined;
  private messageCursor: MessageCursor = { last: null, open: [] };
  private version: string | undefined;
  private isFailing = false;
  private readonly agent: SessionAgent;
  private readonly deps: KeeperDeps;
  private readonly onChange: () => void;

  constructor(agent: SessionAgent, deps: KeeperDeps, onChange: () => void) {
    this.agent = agent;
    this.deps = deps;
    this.onChange = onChange;
    agent.session.removed.addEventListener('abort', () => this.watchFile(undefined));
  }

  /** A catching up is due, under way, or has failed. */
  get isBehind(): boolean {
    return this.timer !== undefined || this.oneAtATime.activeCount > 0 || this.isFailing;
  }

  /** Call this at any sign that the conversation may have changed. */
  catchUpSoon(): void {
    const { clock } = this.deps;
    const { removed } = this.agent.session;
    this.schedule(GATHER_MS);
    this.lastLook?.cancel();
    this.lastLook = clock.after(LAST_LOOK_MS, () => this.schedule(0), removed);
  }

  /** Resolves once all that the agent has saved so far is stored. */
  catchUp(): Promise<void> {
    this.waiting ??= this.oneAtATime(() => {
      this.waiting = undefined;
      return this.storeAll();
    });
    return this.waiting;
  }

  /** Like `catchUp`, but a failure is logged and tried again later. What is stored can still be read meanwhile. */
  async catchUpIfPossible(): Promise<void> {
    const { session } = this.agent;
    try {
      await this.catchUp();
      this.isFailing = false;
    } catch (error) {
      if (session.isBeingRemoved || session.removed.aborted) return;
      if (!this.isFailing) this.deps.onError(error);
      this.isFailing = true;
      if (!session.isArchived) this.lastLook = this.retryLater();
    }
  }

  /** Runs a change to the store between two catchings up, and then tells its readers. */
  async change(write: () => Promise<unknown>): Promise<void> {
    await this.oneAtATime(write);
    this.onChange();
  }

  private retryLater(): Timer {
    this.lastLook?.cancel();
    return this.deps.clock.after(RETRY_MS, () => this.schedule(0), this.agent.session.removed);
  }

  private schedule(delayMs: number): void {
    const run = () => {
      this.timer = undefined;
      void this.catchUpIfPossible();
    };
    this.timer ??= this.deps.clock.after(delayMs, run, this.agent.session.removed);
  }

  private async storeAll(): Promise<void> {
    const { agent } = this;
    const { session } = agent;
    const { isAlive, record } = session;
    const isGone = () => session.isBeingRemoved || session.removed.aborted;
    const { unfinished } = this.deps;
    if (!isGone() && (isAlive || !hasStore(this.deps, agent))) unfinished.set(session.id, true);
    for (let isDone = false; !isDone; ) {
      if (isGone()) return;
      isDone = await this.storeSome();
    }
    if (!isAlive && session.record.run === record.run) unfinished.set(session.id, false);
  }

  /** Returns false if more is left. */
  private async storeSome(): Promise<boolean> {
    const { journals, inbox, settings } = this.deps;
    const { session, record, dispatchedProfile } = this.agent;
    const { env, cwd } = session.record;
    const format = dispatchedProfile && (dispatchedProfile.hooks ?? null);
    const recorded = format ? locateTranscript(format, record?.conversation.id, record?.transcript) : undefined;
    const messages = this.version ? changedMessages(inbox, this.agent, this.messageCursor, this.typedAt) : undefined;
    const copiesIn = session.isAlive ? undefined : settings.home.session(session.id);
    const query = { env, cwd, format, recorded, copiesIn, messages };
    const result = await journals.query(session.id, 'storeConversation', query);
    // The session has no folder before its first launch.
    if (!result) return true;

    for (const { id, done } of messages?.changed ?? []) if (done) this.typedAt.delete(id);
    this.messageCursor = result.messages;
    if (result.version !== this.version) this.onChange();
    this.version = result.version;
    const isNewlyWatched = this.watchFile(session.isAlive && !session.removed.aborted ? result.path : undefined);
    // The file may have grown between the reading and the start of the watch.
    return result.isDone && !isNewlyWatched;
  }

  /** Watches the folder, because the file may not exist yet, or may be replaced. Returns true if a watch has begun. */
  private watchFile(path: string | undefined): boolean {
    if (path === this.watched?.path) return false;
    this.watched?.watcher.close();
    this.watched = undefined;
    if (path === undefined) return false;
    try {
      const onEvent = (_: string, name: string | null) => name === basename(path) && this.catchUpSoon();
      const watcher = watch(dirname(path), { persistent: false }, onEvent).on('error', () => this.watchFile(undefined));
      this.watched = { path, watcher };
      return true;
    } catch {
      // The folder does not exist yet, or the system has no watches left. The agent's hooks and screen still give signs.
      return false;
    }
  }
}
