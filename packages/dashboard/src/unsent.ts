// Tracks messages, dispatches, answers and landing steps from the moment the user sends them until the server answers.

import type { ServerAccess } from '@roam/client/probe';
import { newIdempotencyKey, sendOnce } from '@roam/client/send-once';
import type { Dispatch } from '@roam/protocol/agents';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { atom } from 'nanostores';
import {
  ACTIONS,
  type Intent,
  intentLifetimeMs,
  isMessage,
  type ResultOf,
  type SendContext,
  sendIntent,
} from './intents.ts';
import { parseStored } from './persisted-state.ts';
import type { LineComment } from './review-comments.ts';
import * as is from './schema.ts';

/** What is put back into the message box if the request is refused or cancelled. */
export interface Draft {
  text: string;
  files?: { id: string; name: string }[];
  options?: Dispatch;
  comments?: LineComment[];
}

export interface ComposedRequest<Kind extends Intent = Intent> {
  /** The message box that the request was composed in: a session's id, or `DISPATCH_BOX`. */
  box: string;
  /** The text that stands for the request in the list of unsent requests. */
  label: string;
  intent: Kind;
  draft?: Draft;
}

interface StoredRequest extends ComposedRequest {
  key: string;
  composedAt: number;
  /**
   * The time of the first try, by the server's clock. Once this is set, the request may have arrived, so it can no
   * longer be cancelled.
   */
  firstTry?: number;
}

/**
 * Storage that all windows on a device share. Each request has its own key, so that windows never overwrite each
 * other's requests.
 */
export interface UnsentStorage {
  keys(): string[];
  read(key: string): string | undefined;
  /** Throws if the text could not be stored. */
  write(key: string, text: string): void;
  delete(key: string): void;
}

export interface UnsentRow extends Pick<StoredRequest, 'key' | 'box' | 'label'> {
  status: 'not sent yet' | 'sent' | 'refused' | 'unconfirmed';
  detail?: string;
  /** The failure that `detail` describes, for a client that words errors in its own way. */
  error?: unknown;
  canCancel?: boolean;
}

interface UnsentDeps extends SendContext, Pick<ServerAccess, 'onWake'> {
  storage: UnsentStorage;
  putBack(box: string, draft: Draft): void;
}

interface PendingRequest {
  request: StoredRequest;
  isStored: boolean;
  stop: AbortController;
  done?: Promise<unknown>;
}

/** A request gets a row only after waiting this long, because most requests are answered at once. */
const OVERDUE_MS = 1000;
const SENT_SHOWN_MS = 8000;

const storedRequestSchema = is.object<StoredRequest>({
  key: is.string,
  box: is.string,
  label: is.string,
  composedAt: is.number,
  firstTry: is.optional(is.number),
  // Only `action` is checked here. The server checks the other fields when the request is sent.
  intent: is.object<Intent>({ action: is.oneOf(ACTIONS) }),
  draft: is.optional(is.object<Draft>({ text: is.string })),
});

const readRequest = (text: string | undefined) => parseStored(storedRequestSchema, text);

/** Returns true for errors that are reported after the request has already taken effect. */
const tookEffect = (error: unknown) => errorCode(error) === 'launch-failed' || errorCode(error) === 'already-done';

const cancelledError = () => new RoamError('refused', 'Cancelled. Nothing was sent.', 'Send it again if you want it.');
const handledElsewhereError = () =>
  new RoamError('refused', 'Another window has already sent or cancelled that.', 'Check that window.');
const expiredError = () =>
  new RoamError('expired', 'The server was out of reach for too long, so that was not sent.', 'Send it again.');

/** Stores each request on the device with an idempotency key, and then retries it until the server answers. */
export class Unsent {
  /** The rows to show the user: requests that were not answered promptly, with their outcomes. */
  readonly rows = atom<UnsentRow[]>([]);

  private readonly byKey = new Map<string, PendingRequest>();
  private readonly deps: UnsentDeps;

  constructor(deps: UnsentDeps) {
    this.deps = deps;
  }

  send<Kind extends Intent>(composed: ComposedRequest<Kind>): Promise<ResultOf<Kind['action']>> {
    this.rows.set(this.rows.get().filter(({ box, status }) => box !== composed.box || status === 'not sent yet'));
    const request = { ...composed, key: newIdempotencyKey(), composedAt: Date.now() };
    return this.start(request, this.store(request), true) as Promise<ResultOf<Kind['action']>>;
  }

  /** Starts sending the stored requests that a closed window, or an earlier load of this page, left behind. */
  resume(): void {
    const { storage } = this.deps;
    const leftOver = storage
      .keys()
      .filter((key) => !this.byKey.has(key))
      .flatMap((key) => readRequest(storage.read(key)) ?? []);
    for (const request of leftOver.sort((a, b) => a.composedAt - b.composedAt))
      this.start(request, true, false).catch(() => {});
  }

  /** Cancels a request that has not been tried yet, or removes the row of a finished request. */
  dismiss(key: string): void {
    const pending = this.byKey.get(key);
    if (!pending) this.hide(key);
    else if (this.readFirstTry(pending) === undefined) pending.stop.abort(cancelledError());
  }

  /** Returns the requests that the server has not answered yet. */
  waiting(): { label: string; mayHaveArrived: boolean }[] {
    return [...this.byKey.values()].map((pending) => ({
      label: pending.request.label,
      mayHaveArrived: this.readFirstTry(pending) !== undefined,
    }));
  }

  /** Waits until every pending request is answered, and returns true if all of them succeeded. */
  async allSent(): Promise<boolean> {
    const outcomes = await Promise.allSettled([...this.byKey.values()].map(({ done }) => done));
    return outcomes.every(({ status }) => status === 'fulfilled');
  }

  /**
   * Starts sending a request. `isAwaited` means that a caller is waiting and will show the result or the error itself.
   */
  private start(request: StoredRequest, isStored: boolean, isAwaited: boolean): Promise<unknown> {
    const pending: PendingRequest = { request, isStored, stop: new AbortController() };
    // Messages to the same session must arrive in order, so wait for the earlier messages first.
    const earlierMessages = [...this.byKey.values()].filter(
      ({ request: { box, intent } }) => box === request.box && isMessage(intent) && isMessage(request.intent),
    );
    this.byKey.set(request.key, pending);

    const lifetimeMs = intentLifetimeMs(request.intent);
    const expire = () => {
      if (this.readFirstTry(pending) === undefined) pending.stop.abort(expiredError());
    };
    const timers = [
      setTimeout(() => this.showWaiting(pending), isAwaited ? OVERDUE_MS : 0),
      lifetimeMs && setTimeout(expire, request.composedAt + lifetimeMs - Date.now()),
    ];
    const stopped = new Promise<void>((resolve) => pending.stop.signal.addEventListener('abort', () => resolve()));
    pending.done = Promise.race([Promise.allSettled(earlierMessages.map(({ done }) => done)), stopped])
      .then(() => this.deliver(pending))
      .finally(() => {
        for (const timer of timers) clearTimeout(timer);
      })
      .then(
        (result) => {
          this.finish(pending, isAwaited, undefined);
          return result;
        },
        (error) => {
          this.finish(pending, isAwaited, error);
          throw error;
        },
      );
    return pending.done;
  }

  private deliver(pending: PendingRequest): Promise<unknown> {
    const { api, onWake } = this.deps;
    const { key, intent, composedAt } = pending.request;
    return sendOnce({
      api,
      onWake,
      key,
      signal: pending.stop.signal,
      firstTry: () => this.readFirstTry(pending),
      setFirstTry: (serverTime) => {
        if (this.isGoneFromStorage(pending)) throw handledElsewhereError();
        // The server measures a request's lifetime from `firstTry`. Backdate it by the time already spent waiting here.
        const waitedMs = intentLifetimeMs(intent) ? Date.now() - composedAt : 0;
        pending.request = { ...pending.request, firstTry: serverTime && serverTime - waitedMs };
        pending.isStored = this.store(pending.request);
        if (this.isShown(key)) this.showWaiting(pending);
      },
      attempt: (waiting) => sendIntent(this.deps, intent, waiting),
    });
  }

  private finish(pending: PendingRequest, isAwaited: boolean, error: unknown): void {
    const { key, box, label, draft } = pending.request;
    const isStillOurs = !this.isGoneFromStorage(pending);
    const isUnknown = errorCode(error) === 'maybe-done';
    const isRefused = error !== undefined && !isUnknown && !tookEffect(error);
    // If the outcome is unknown, a message's text stays in its row. A row does not show review comments, so they go back.
    const goesBack = isRefused || (isUnknown && draft?.comments !== undefined);
    if (goesBack && isStillOurs && draft) this.deps.putBack(box, draft);
    this.byKey.delete(key);
    this.deps.storage.delete(key);

    const wasCancelled = pending.stop.signal.aborted && errorCode(error) !== 'expired';
    // An answer that the agent did not confirm has gone back into the box. Resending is safe: it names one dialog.
    const isUnconfirmed = isUnknown || errorCode(error) === 'unconfirmed';
    let status: UnsentRow['status'] = isRefused ? 'refused' : 'sent';
    if (isUnconfirmed) status = 'unconfirmed';
    const needsRow = isUnknown || !isAwaited || this.isShown(key);
    if (!needsRow || wasCancelled || (isRefused && !isStillOurs)) this.hide(key);
    else this.show({ key, box, label, status, detail: error === undefined ? undefined : errorMessage(error), error });
    if (error === undefined) setTimeout(() => this.hide(key), SENT_SHOWN_MS);
  }

  /** Also reads the storage, because another window may have tried the request in the meantime. */
  private readFirstTry(pending: PendingRequest): number | undefined {
    return pending.request.firstTry ?? readRequest(this.deps.storage.read(pending.request.key))?.firstTry;
  }

  private isGoneFromStorage({ request, isStored }: PendingRequest): boolean {
    return isStored && this.deps.storage.read(request.key) === undefined;
  }

  /** Returns false if the storage is full. The request is then still sent, but does not survive closing the window. */
  private store(request: StoredRequest): boolean {
    try {
      this.deps.storage.write(request.key, JSON.stringify(request));
      return true;
    } catch {
      this.deps.storage.delete(request.key);
      return false;
    }
  }

  private showWaiting(pending: PendingRequest): void {
    const { key, box, label } = pending.request;
    const canCancel = this.readFirstTry(pending) === undefined;
    const waitText = canCancel ? 'It will be sent when the server is reachable.' : "Waiting for the server's answer.";
    const detail = pending.isStored ? waitText : `${waitText} Keep this open: the device has no room to store it.`;
    this.show({ key, box, label, status: 'not sent yet', detail, canCancel });
  }

  private isShown(key: string): boolean {
    return this.rows.get().some((row) => row.key === key);
  }

  private show(row: UnsentRow): void {
    const rows = this.rows.get();
    this.rows.set(this.isShown(row.key) ? rows.map((old) => (old.key === row.key ? row : old)) : [...rows, row]);
  }

  private hide(key: string): void {
    if (this.isShown(key)) this.rows.set(this.rows.get().filter((row) => row.key !== key));
  }
}
