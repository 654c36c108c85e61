import type { NotificationMessage } from '@roam/protocol/notifications';
import type { Session } from '@roam/protocol/schemas';
import type { Clock, Timer } from '../platform/clock.ts';
import type { NotifiedRecord } from '../platform/database/records/notification.ts';
import type { OnError } from '../platform/log.ts';
import type { NotableState } from '../view/unread-state.ts';
import type { NotificationSender } from './sender.ts';
import { clearingNotification, stateNotification } from './texts.ts';

/**
 * If a person is looking at a session, their client marks its new state as seen within this time, and no notification
 * is sent. An open connection alone does not prove that anyone is looking, since the laptop may be shut.
 */
const GRACE_MS = 1000;
/** When the owner has the session open, the wait is longer, to allow for a slow link. */
const OWNER_PRESENT_GRACE_MS = 5000;

/** A session as it is now, on this machine or on another. */
export interface Subject extends NotifiedRecord {
  id: string;
  name: string;
  changedAt: string;
  unseen: boolean;
  state: NotableState | undefined;
  isOwnerPresent: boolean;
  /** `later`: nothing can be decided now, and the session will be reported again. `hub`: a hub sends its notifications. */
  notifier: 'here' | 'later' | 'hub';
  view(): Session;
  save(change: NotifiedRecord): void;
}

export interface Subjects {
  get(id: string): Subject | undefined;
  /** The sessions that have a notification which has not been withdrawn. */
  notifiedIds(): string[];
}

interface NotifierDeps {
  sender: NotificationSender;
  clock: Clock;
  onError: OnError;
}

/**
 * Notifies the owner once when a session needs input, fails or completes unseen. It takes the notification back when that
 * state is over, or when someone has seen the failure or the result.
 */
export class Notifier {
  private readonly sources: Subjects[] = [];
  private readonly pending = new Map<string, { changedAt: string; timer: Timer }>();
  private readonly deps: NotifierDeps;

  constructor(deps: NotifierDeps) {
    this.deps = deps;
    deps.sender.consult({
      isStale: (notification) => this.isStale(notification),
      notifiedIds: () => this.sources.flatMap((source) => source.notifiedIds()),
    });
  }

  addSource(source: Subjects): void {
    this.sources.push(source);
  }

  /** Call this whenever a session has changed. */
  consider(id: string): void {
    const subject = this.find(id);
    if (!subject) return;
    const { changedAt, unseen, state, handled, isShowing } = subject;
    // A question that has been seen still needs an answer, so its notification stays.
    const isDealtWith = isShowing && !unseen && state !== 'needs-input';
    if ((changedAt === handled && !isDealtWith) || changedAt === this.pending.get(id)?.changedAt) return;
    this.pending.get(id)?.timer.cancel();
    this.pending.delete(id);

    if (!state && !isShowing) return;
    const graceMs = subject.isOwnerPresent ? OWNER_PRESENT_GRACE_MS : GRACE_MS;
    // A notification that is out of date is taken back at once.
    const timer = this.deps.clock.after(state && !isDealtWith ? graceMs : 0, () => this.decide(id));
    this.pending.set(id, { changedAt, timer });
  }

  private find(id: string): Subject | undefined {
    return this.sources.reduce<Subject | undefined>((found, source) => found ?? source.get(id), undefined);
  }

  /** Whether a notification about a session should no longer go out, because of what has happened since it was due. */
  private isStale({ event, tag, time }: NotificationMessage): boolean {
    if (event === 'server' || event === 'test') return false;
    const subject = this.find(tag);
    return !subject?.unseen || (event !== 'limit' && (subject.changedAt !== time || subject.muted === true));
  }

  private decide(id: string): void {
    const { sender, onError } = this.deps;
    this.pending.delete(id);
    const subject = this.find(id);
    if (!subject || subject.notifier === 'later') return;
    const { changedAt, unseen, state, muted, isShowing, handled } = subject;
    // The session's own machine may have notified while this waited.
    if (changedAt === handled && unseen) return;
    const isDue = state && unseen && !muted && subject.notifier === 'here';
    const notification = isDue ? stateNotification(subject.view(), state) : undefined;
    try {
      subject.save({ handled: changedAt, isShowing: notification !== undefined });
    } catch (error) {
      onError(error);
    }
    if (notification || isShowing)
      void sender.send(notification ?? clearingNotification(subject), { isFirst: !isShowing });
  }
}
