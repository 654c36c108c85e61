import type { UsageLimit } from '@roam/protocol/agents';
import { isPasswordPrompt } from '@roam/protocol/password-prompt';
import type { Hold } from '@roam/protocol/schemas';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import type { Occupant } from '../session-agent.ts';
import type { View } from '../state/tracker.ts';
import { BEHIND_A_TURN, holdOn, isFromPerson, PAUSED } from './hold.ts';
import type { MessageTable } from './message-table.ts';
import { acceptanceMs, receiptFor } from './receipt.ts';
import { isSetBack, isStillInBox, pasteOf, pressEnter } from './typing.ts';

/** How long a paste goes on being tried while its guard is refused, and the wait before the next round. */
const PASTE_MS = 3000;
const RETRY_MS = 1000;

export interface CourierParts {
  table: MessageTable;
  limitOn(occupant: Occupant): UsageLimit | undefined;
  /** Only a person's messages may be typed. */
  isPaused(occupant: Occupant): boolean;
  /** With no message, only the reason for the hold has changed. */
  onChange(occupant: Occupant, message?: MessageRecord, before?: MessageRecord): void;
  onFault(error: unknown): void;
}

/** Delivers one session's messages: in order, one turn at a time, and each at most once. */
export class Courier {
  /** The messages that are not done, oldest first. */
  open: MessageRecord[];
  /** Why the next one waits. */
  hold: Hold | undefined;

  private isTyping = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly occupant: Occupant;
  private readonly parts: CourierParts;

  constructor(occupant: Occupant, parts: CourierParts) {
    this.occupant = occupant;
    this.parts = parts;
    this.open = parts.table.open(occupant.session.id);
    occupant.task = this.underWay?.text;
  }

  private get underWay(): MessageRecord | undefined {
    return this.open.find(({ status }) => status !== 'queued');
  }

  private get next(): MessageRecord | undefined {
    const queued = this.open.filter(({ status }) => status === 'queued');
    const free = queued.length > 0 && this.parts.isPaused(this.occupant) ? queued.filter(isFromPerson) : queued;
    return free.find(({ isUrgent }) => isUrgent) ?? free[0] ?? queued[0];
  }

  /** Stores a new message, or a change to one. What cannot be stored does not happen. */
  save(changed: MessageRecord, alongside?: () => void): void {
    const message = changed.isSecret && changed.done ? { ...changed, text: '(a password)' } : changed;
    this.parts.table.save(message, alongside);
    const before = this.open.find(({ id }) => id === message.id);
    const all = before ? this.open.map((other) => (other === before ? message : other)) : [...this.open, message];
    this.open = all.filter(({ done }) => !done);
    this.hold = this.holdOnNext(this.occupant.observer.view);
    this.parts.onChange(this.occupant, message, before);
  }

  /** Call straight after a look, when the view and the evidence agree. */
  seen(): void {
    const { session, observer } = this.occupant;
    try {
      for (let message = this.underWay; message && observer.isCurrent; message = this.underWay) {
        const isRunOver = !session.isAlive || message.run !== session.record.run;
        const change = receiptFor(message, observer.evidence, isRunOver ? undefined : observer.view, Date.now());
        if (!change) break;
        this.save({ ...message, ...change });
      }
    } catch (error) {
      this.parts.onFault(error);
    }
    this.advance();
  }

  /** Types whatever can be typed. */
  advance(): void {
    const hold = this.holdOnNext(this.occupant.observer.view);
    if (hold?.text !== this.hold?.text) {
      this.hold = hold;
      this.parts.onChange(this.occupant);
    }
    const { underWay, next } = this;
    const { delivery } = this.occupant.observer.evidence;
    const entered = underWay && delivery?.id === underWay.id ? delivery.entered : undefined;
    if (underWay?.status === 'typed' && entered) this.lookIn(entered.time + acceptanceMs(underWay) - Date.now());
    const hasWork = underWay ? underWay.status === 'typed' && !entered : next && !hold;
    if (!hasWork || this.isTyping || !this.occupant.session.isAlive) return;

    this.isTyping = true;
    this.occupant.keyboard
      .alone(() => this.type())
      .catch((error) => void this.parts.onFault(error))
      .then((hasTyped) => {
        this.isTyping = false;
        this.lookIn(hasTyped ? 0 : RETRY_MS);
      });
  }

  private holdOnNext(view: View | undefined): Hold | undefined {
    const { next, underWay, occupant } = this;
    if (!next) return undefined;
    const { record } = occupant.session;
    const situation = {
      record,
      view,
      hasTyped: occupant.observer.evidence.hasTyped,
      limit: this.parts.limitOn(occupant),
    };
    const found = holdOn(next, situation);
    const hold = found?.reason === 'draft' && isStillInBox(next, view) ? undefined : found;
    // What is in the box is then the message before it.
    if (underWay && (!hold || hold.reason === 'draft')) return BEHIND_A_TURN;
    return hold ?? (!isFromPerson(next) && this.parts.isPaused(occupant) ? PAUSED : undefined);
  }

  private async type(): Promise<boolean> {
    const { keyboard, observer } = this.occupant;
    await observer.look();
    const { underWay } = this;
    const { delivery } = observer.evidence;
    if (underWay && (underWay.status !== 'typed' || (delivery?.id === underWay.id && delivery.entered))) return true;
    // An earlier server may have stored `typed` and died before it wrote.
    const requeue = () => this.underWay && this.save({ ...this.underWay, status: 'queued' });
    if (underWay && delivery?.id !== underWay.id) requeue();

    const isPasted =
      this.underWay ??
      (await keyboard.typeWhen(PASTE_MS, (view) => {
        requeue();
        const { next } = this;
        if (!view.isSettled) return 'wait';
        if (!next || this.holdOnNext(view)) return 'stop';
        const isForAgent = view.agent !== undefined;
        const isSecret = !isForAgent && isPasswordPrompt(view.screen.lines[view.screen.cursor.y] ?? '');
        this.save({ ...next, status: 'typed', run: view.run, isForAgent, isSecret });
        return pasteOf(next, view);
      }));
    const message = this.underWay;
    if (!isPasted || !message) {
      // If the run ended meanwhile, its log will tell.
      if (this.occupant.session.holder) requeue();
      return false;
    }
    this.occupant.task = message.text;
    const isEntered = await pressEnter(this.occupant, message);
    if (isEntered || this.underWay !== message) return true;
    // With no Enter, nothing was sent. If its text is still in the box afterwards, that holds it as a draft.
    if (isSetBack(observer.view)) this.save({ ...message, status: 'queued', setbacks: (message.setbacks ?? 0) + 1 });
    else this.save({ ...message, status: 'unconfirmed', done: true });
    return true;
  }

  private lookIn(delayMs: number): void {
    clearTimeout(this.timer);
    const { observer } = this.occupant;
    const look = async () => {
      if (this.open.length > 0 && (await observer.look())?.isSettled === false) this.lookIn(RETRY_MS);
    };
    this.timer = setTimeout(() => look().catch(this.parts.onFault), Math.max(delayMs, 0));
  }
}
