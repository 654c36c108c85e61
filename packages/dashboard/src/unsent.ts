// Tracks messages, dispatches, answers and landing steps from the moment the user sends them until the server answers.

import type { Link } from '@roam/client/probe';
import { newKey, sendOnce } from '@roam/client/send-once';
import type { Dispatch } from '@roam/protocol/agents';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { atom } from 'nanostores';
import { ACTIONS, carryOut, type Intent, isMessage, lifetimeOf, type ResultOf, type Sender } from './intents.ts';
import { parseStored } from './persisted-state.ts';
import * as is from './schema.ts';

/** What is put back into the message box if the request is refused or cancelled. */
export interface Draft {
  text: string;
  files?: { id: string; name: string }[];
  options?: Dispatch;
}

export interface Composed<Asked extends Intent = Intent> {
  /** The message box that the request was composed in: a session's id, or `DISPATCH_BOX`. */
  box: string;
  /** The text that stands for the request in the list of unsent requests. */
  label: string;
  intent: Asked;
  draft?: Draft;
}

interface StoredRequest extends Composed {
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
  canCancel?: boolean;
}

interface UnsentParts extends Sender, Pick<Link, 'onWake'> {
  storage: UnsentStorage;
  putBack(box: string, draft: Draft): void;
}

interface Sending {
  request: StoredRequest;
  isStored: boolean;
  stop: AbortController;
  done?: Promise<unknown>;
}

/** A request gets a row only after waiting this long, because most requests are answered at once. */
const OVERDUE_MS = 1000;
const SENT_SHOWN_MS = 8000;

// The server validates the rest of the intent when the request is sent.
const storedRequestSchema = is.object<StoredRequest>({
  key: is.string,
  box: is.string,
  label: is.string,
  composedAt: is.number,
  firstTry: is.optional(is.number),
  intent: is.object<Intent>({ action: is.oneOf(ACTIONS) }),
  draft: is.optional(is.object<Draft>({ text: is.string })),
});

const readRequest = (text: string | undefined) => parseStored(storedRequestSchema, text);

/** Returns true for errors that are reported after the request has already taken effect. */
const tookEffect = (error: unknown) => codeOf(error) === 'launch-failed' || codeOf(error) === 'already-done';

const cancelled = () => new RoamError('refused', 'Cancelled. Nothing was sent.', 'Send it again if you want it.');
const takenOver = () => new RoamError('refused', 'Another window has dealt with that.', 'Look there.');
const expired = () =>
  new RoamError('expired', 'The server was out of reach for too long, so that was not sent.', 'Send it again.');

/** Stores each request on the device with an idempotency key, and then retries it until the server answers. */
export class Unsent {
  /** The rows to show the user: requests that were not answered promptly, with their outcomes. */
  readonly rows = atom<UnsentRow[]>([]);

  private readonly byKey = new Map<string, Sending>();
  private readonly parts: UnsentParts;

  constructor(parts: UnsentParts) {
    this.parts = parts;
  }

  send<Asked extends Intent>(composed: Composed<Asked>): Promise<ResultOf<Asked['action']>> {
    this.rows.set(this.rows.get().filter(({ box, status }) => box !== composed.box || status === 'not sent yet'));
    const request = { ...composed, key: newKey(), composedAt: Date.now() };
    return this.begin(request, this.store(request), true) as Promise<ResultOf<Asked['action']>>;
  }

  /** Starts sending the stored requests that a closed window, or an earlier load of this page, left behind. */
  resume(): void {
    const { storage } = this.parts;
    const left = storage
      .keys()
      .filter((key) => !this.byKey.has(key))
      .flatMap((key) => readRequest(storage.read(key)) ?? []);
    for (const request of left.sort((a, b) => a.composedAt - b.composedAt))
      this.begin(request, true, false).catch(() => {});
  }

  /** Cancels a request that has not been tried yet, or removes the row of a finished request. */
  dismiss(key: string): void {
    const sending = this.byKey.get(key);
    if (!sending) this.hide(key);
    else if (this.firstTryOf(sending) === undefined) sending.stop.abort(cancelled());
  }

  /** Returns the requests that the server has not answered yet. */
  waiting(): { label: string; mayHaveArrived: boolean }[] {
    return [...this.byKey.values()].map((sending) => ({
      label: sending.request.label,
      mayHaveArrived: this.firstTryOf(sending) !== undefined,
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
  private begin(request: StoredRequest, isStored: boolean, isAwaited: boolean): Promise<unknown> {
    const sending: Sending = { request, isStored, stop: new AbortController() };
    // Messages to the same session must arrive in order, so wait for the earlier messages first.
    const before = [...this.byKey.values()].filter(
      ({ request: { box, intent } }) => box === request.box && isMessage(intent) && isMessage(request.intent),
    );
    this.byKey.set(request.key, sending);

    const lifetimeMs = lifetimeOf(request.intent);
    const expire = () => {
      if (this.firstTryOf(sending) === undefined) sending.stop.abort(expired());
    };
    const timers = [
      setTimeout(() => this.showWaiting(sending), isAwaited ? OVERDUE_MS : 0),
      lifetimeMs && setTimeout(expire, request.composedAt + lifetimeMs - Date.now()),
    ];
    const stopped = new Promise<void>((resolve) => sending.stop.signal.addEventListener('abort', () => resolve()));
    sending.done = Promise.race([Promise.allSettled(before.map(({ done }) => done)), stopped])
      .then(() => this.deliver(sending))
      .finally(() => {
        for (const timer of timers) clearTimeout(timer);
      })
      .then(
        (result) => {
          this.finish(sending, isAwaited, undefined);
          return result;
        },
        (error) => {
          this.finish(sending, isAwaited, error);
          throw error;
        },
      );
    return sending.done;
  }

  private deliver(sending: Sending): Promise<unknown> {
    const { api, onWake } = this.parts;
    const { key, intent, composedAt } = sending.request;
    return sendOnce({
      api,
      onWake,
      key,
      signal: sending.stop.signal,
      firstTry: () => this.firstTryOf(sending),
      setFirstTry: (serverTime) => {
        if (this.isGoneFromStorage(sending)) throw takenOver();
        // The server measures a request's lifetime from `firstTry`. Backdate it by the time already spent waiting here.
        const waitedMs = lifetimeOf(intent) ? Date.now() - composedAt : 0;
        sending.request = { ...sending.request, firstTry: serverTime && serverTime - waitedMs };
        sending.isStored = this.store(sending.request);
        if (this.isShown(key)) this.showWaiting(sending);
      },
      attempt: (waiting) => carryOut(this.parts, intent, waiting),
    });
  }

  private finish(sending: Sending, isAwaited: boolean, error: unknown): void {
    const { key, box, label, draft } = sending.request;
    const isOurs = !this.isGoneFromStorage(sending);
    const isUnknown = codeOf(error) === 'maybe-done';
    const isRefused = error !== undefined && !isUnknown && !tookEffect(error);
    if (isRefused && isOurs && draft) this.parts.putBack(box, draft);
    this.byKey.delete(key);
    this.parts.storage.delete(key);

    const wasCancelled = sending.stop.signal.aborted && codeOf(error) !== 'expired';
    // An answer that the agent did not confirm has gone back into the box. Resending is safe: it names one dialog.
    const isUnconfirmed = isUnknown || codeOf(error) === 'unconfirmed';
    let status: UnsentRow['status'] = isRefused ? 'refused' : 'sent';
    if (isUnconfirmed) status = 'unconfirmed';
    const needsRow = isUnknown || !isAwaited || this.isShown(key);
    if (!needsRow || wasCancelled || (isRefused && !isOurs)) this.hide(key);
    else this.show({ key, box, label, status, detail: error === undefined ? undefined : messageOf(error) });
    if (error === undefined) setTimeout(() => this.hide(key), SENT_SHOWN_MS);
  }

  /** Also reads the storage, because another window may have tried the request in the meantime. */
  private firstTryOf(sending: Sending): number | undefined {
    return sending.request.firstTry ?? readRequest(this.parts.storage.read(sending.request.key))?.firstTry;
  }

  private isGoneFromStorage({ request, isStored }: Sending): boolean {
    return isStored && this.parts.storage.read(request.key) === undefined;
  }

  /** Returns false if the storage is full. The request is then still sent, but does not survive closing the window. */
  private store(request: StoredRequest): boolean {
    try {
      this.parts.storage.write(request.key, JSON.stringify(request));
      return true;
    } catch {
      this.parts.storage.delete(request.key);
      return false;
    }
  }

  private showWaiting(sending: Sending): void {
    const { key, box, label } = sending.request;
    const canCancel = this.firstTryOf(sending) === undefined;
    const waits = canCancel ? 'It goes when the server is in reach.' : "Waiting for the server's answer.";
    const detail = sending.isStored ? waits : `${waits} Keep this open: the device has no room to store it.`;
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
