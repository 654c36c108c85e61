import { setTimeout as delay } from 'node:timers/promises';
import { clipped } from '@roam/agents/summary';
import type { Channel, Notice } from '@roam/protocol/notifications';
import type { FastifyBaseLogger } from 'fastify';
import type { Database } from '../platform/database/database.ts';
import { type KeyedTable, keyedTable } from '../platform/database/tables.ts';
import { networkFailure, outboundFetch } from '../platform/outbound/fetch.ts';

const ANSWER_MS = 15_000;

/** The pauses before further tries, after a failure that may pass. */
const RETRY_MS = [2000, 30_000, 300_000];

export interface Failure {
  text: string;
  /** Of the answer, if one came. */
  status?: number;
}

/** One place that notices go to. */
export interface Outlet {
  channel: Channel;
  /** Nothing for a notice that it does not take. */
  requestFor(notice: Notice): (RequestInit & { url: string }) | undefined;
  /** With nothing, it went. */
  note(failure: Failure | undefined): void;
}

/** Sends each notice to every outlet, in order for each session. An outlet that hangs holds up no other. */
export class Delivery {
  /** The last try of each outlet and tag. */
  private readonly turns = new Map<string, Promise<unknown>>();
  /** What is still owed, for the next server. */
  private readonly retries: KeyedTable<{ device: Channel['device']; notice: Notice }>;
  private readonly outlets: () => Outlet[];
  private readonly log: FastifyBaseLogger;

  constructor(database: Database, outlets: () => Outlet[], log: FastifyBaseLogger) {
    this.retries = keyedTable(database, 'notice_retries');
    this.outlets = outlets;
    this.log = log;
  }

  get channels(): Channel[] {
    return this.outlets().map(({ channel }) => channel);
  }

  resume(): void {
    for (const { device, notice } of this.retries.all()) this.tryInTurn(device, notice, RETRY_MS);
  }

  /** Resolves once each outlet has been tried once. */
  async send(notice: Notice): Promise<void> {
    const retries = notice.event === 'test' ? [] : RETRY_MS;
    await Promise.all(this.channels.map(({ device }) => this.tryInTurn(device, notice, retries)));
  }

  private tryInTurn(device: Channel['device'], notice: Notice, [pauseMs, ...later]: number[]): Promise<unknown> {
    const key = `${device} ${notice.tag}`;
    const turn = (this.turns.get(key) ?? Promise.resolve())
      .then(async () => {
        const { status = 500 } = (await this.try(device, notice)) ?? { status: 200 };
        const isRetried = pauseMs !== undefined && (status >= 500 || status === 429);
        if (isRetried) this.retries.set(key, { device, notice });
        else this.retries.delete(key);
        return isRetried;
      })
      .catch((err) => void this.log.error({ err }, 'could not notify'));
    this.turns.set(key, turn);
    turn.then(async (isRetried) => {
      if (isRetried) await delay(pauseMs);
      // A later notice has made this one stale.
      if (this.turns.get(key) !== turn) return;
      this.turns.delete(key);
      if (isRetried) await this.tryInTurn(device, notice, later);
    });
    return turn;
  }

  private async try(device: Channel['device'], notice: Notice): Promise<Failure | undefined> {
    // Looked up afresh, as the device may have been revoked since the last try.
    const outlet = this.outlets().find(({ channel }) => channel.device === device && channel.isOn);
    const request = outlet?.requestFor(notice);
    if (!outlet || !request) return undefined;
    const failure = await failureOf(request);
    if (failure) this.log.warn({ channel: outlet.channel.name, status: failure.status }, 'a notification failed');
    if (notice.event !== 'cleared') outlet.note(failure);
    return failure;
  }
}

/** The URL is a secret, so only its host is named. */
async function failureOf({ url, ...request }: RequestInit & { url: string }): Promise<Failure | undefined> {
  const { host } = new URL(url);
  try {
    const response = await outboundFetch(url, { ...request, signal: AbortSignal.timeout(ANSWER_MS) });
    const { ok, status } = response;
    const reason = clipped(await response.text());
    return ok ? undefined : { status, text: `${host} refused it, with HTTP status ${status}. ${reason}`.trim() };
  } catch (error) {
    return { text: `${host} could not be reached (${networkFailure(error)}).` };
  }
}
