import { clipped } from '@roam/agents/state/summary';
import type { Channel, NotificationMessage } from '@roam/protocol/notifications';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { RecordIn } from '../platform/database/records/json-tables.ts';
import { type KeyedTable, keyedTable } from '../platform/database/tables.ts';
import type { Logger } from '../platform/log.ts';
import { describeNetworkError, type outboundFetch } from '../platform/outbound/fetch.ts';
import type { NewNotification } from './texts.ts';

const RESPONSE_TIMEOUT_MS = 15_000;

/** The pauses before the second, third and fourth try, after a failure that may be temporary. */
const RETRY_PAUSES_MS = [2000, 30_000, 300_000];

/** A push can have about 4 KB, so a longer list of current notifications is left out. */
const MAX_CURRENT_TAGS = 100;

export interface SendFailure {
  text: string;
  /** The HTTP status, if there was a response. */
  status?: number;
}

type HttpRequest = RequestInit & { url: string };

/** One place that notifications go to: a device's push subscription, or the webhook. */
export interface NotificationChannel {
  /** The channel as clients see it. */
  info: Channel;
  /** Returns undefined for a notification that this channel does not take. */
  requestFor(notification: NotificationMessage): HttpRequest | undefined;
  /** Gets undefined after a success. */
  recordResult(failure: SendFailure | undefined): void;
}

/** What the sender must know of sessions at the moment of each try, which may be minutes after the event. */
interface SessionFacts {
  isStale(notification: NotificationMessage): boolean;
  /** The ids of the sessions that have a notification which has not been withdrawn. */
  notifiedIds(): string[];
}

interface SenderDeps {
  database: Database;
  channels(): NotificationChannel[];
  hubs: { passOn(notification: NotificationMessage): boolean };
  fetch: typeof outboundFetch;
  clock: Clock;
  log: Logger;
}

/** Sends each notification to every channel. A session's notifications stay in order, and a slow channel delays no other. */
export class NotificationSender {
  /** The latest try for each channel and tag. The next try for the same pair waits for it. */
  private readonly latestTries = new Map<string, Promise<unknown>>();
  /** The notifications that await a retry. They are stored so that the next server sends them. */
  private readonly retries: KeyedTable<RecordIn<'notice_retries'>>;
  /** The pairs of channel and tag at which nothing can be showing, so that there is nothing to withdraw. */
  private readonly blank = new Set<string>();
  private sessions: SessionFacts | undefined;
  private readonly deps: SenderDeps;

  constructor(deps: SenderDeps) {
    this.deps = deps;
    this.retries = keyedTable(deps.database, 'notice_retries');
  }

  get channels(): Channel[] {
    return this.deps.channels().map(({ info }) => info);
  }

  get hasChannel(): boolean {
    return this.channels.some(({ isOn }) => isOn);
  }

  consult(sessions: SessionFacts): void {
    this.sessions = sessions;
  }

  /** Retries the notifications that an earlier server could not send. */
  resume(): void {
    for (const { device, notice } of this.retries.all()) this.sendInOrder(device, notice, RETRY_PAUSES_MS);
  }

  /**
   * Resolves once each channel has been tried once. It never rejects. Set `isFirst` if no earlier notification with
   * this tag is left, and `isFromMachine` if one of this hub's machines has passed it on.
   */
  async send(draft: NewNotification, { isFirst = false, isFromMachine = false } = {}): Promise<void> {
    const notification = { ...draft, time: draft.time ?? this.deps.clock.nowIso() };
    // A hub finds out about sessions' states by itself, but not about these.
    const isForHub = notification.event === 'limit' || notification.tag.startsWith('server-');
    if (isForHub && !isFromMachine && this.deps.hubs.passOn(notification) && notification.event !== 'cleared') return;
    const pausesMs = notification.event === 'test' ? [] : RETRY_PAUSES_MS;
    await Promise.all(this.channels.map(({ device }) => this.sendInOrder(device, notification, pausesMs, isFirst)));
  }

  private sendInOrder(
    device: Channel['device'],
    notification: NotificationMessage,
    [pauseMs, ...laterPausesMs]: number[],
    isFirst = false,
  ): Promise<unknown> {
    const { clock, log } = this.deps;
    const key = `${device} ${notification.tag}`;
    // An earlier clearing that is still on its way has not removed its notification.
    if (isFirst && !this.latestTries.has(key)) this.blank.add(key);
    const thisTry = (this.latestTries.get(key) ?? Promise.resolve())
      .then(async () => {
        const isNeedless =
          notification.event === 'cleared' ? this.blank.delete(key) : this.sessions?.isStale(notification);
        const failure = isNeedless ? undefined : await this.sendOnce(device, notification);
        // Only a refusal proves that nothing arrived.
        if (!isNeedless && failure?.status === undefined) this.blank.delete(key);
        const willRetry = failure !== undefined && pauseMs !== undefined && isTemporary(failure);
        if (willRetry) this.retries.set(key, { device, notice: notification });
        else this.retries.delete(key);
        return willRetry;
      })
      .catch((err) => log.error({ err }, 'could not notify'));
    this.latestTries.set(key, thisTry);

    thisTry.then(async (willRetry) => {
      if (willRetry) await clock.sleep(pauseMs ?? 0);
      // A later notification with the same tag replaces this one.
      if (this.latestTries.get(key) !== thisTry) return;
      this.latestTries.delete(key);
      if (willRetry) await this.sendInOrder(device, notification, laterPausesMs);
    });
    return thisTry;
  }

  private async sendOnce(
    device: Channel['device'],
    notification: NotificationMessage,
  ): Promise<SendFailure | undefined> {
    // The channel is looked up for each try, because its device may have been revoked since the last.
    const channel = this.deps.channels().find(({ info }) => info.device === device && info.isOn);
    const tags = this.sessions?.notifiedIds();
    const current = tags && tags.length <= MAX_CURRENT_TAGS ? { tags, time: this.deps.clock.nowIso() } : undefined;
    const request = channel?.requestFor({ ...notification, current });
    if (!channel || !request) return undefined;
    const failure = await this.post(request);
    if (failure) this.deps.log.warn({ channel: channel.info.name, status: failure.status }, 'a notification failed');
    if (notification.event !== 'cleared') channel.recordResult(failure);
    return failure;
  }

  /** The URL is a secret, so a failure names only its host. */
  private async post({ url, ...request }: HttpRequest): Promise<SendFailure | undefined> {
    const { host } = new URL(url);
    try {
      const response = await this.deps.fetch(url, { ...request, signal: AbortSignal.timeout(RESPONSE_TIMEOUT_MS) });
      const { ok, status } = response;
      const reason = clipped(await response.text());
      return ok ? undefined : { status, text: `${host} refused it, with HTTP status ${status}. ${reason}`.trim() };
    } catch (error) {
      return { text: `${host} could not be reached (${describeNetworkError(error)}).` };
    }
  }
}

const isTemporary = ({ status }: SendFailure) => status === undefined || status >= 500 || status === 429;
