import type { UsageLimit } from '@roam/protocol/agents';
import { isAtPasswordPrompt } from '@roam/protocol/password-prompt';
import type { Hold } from '@roam/protocol/schemas';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import type { OnError } from '../../platform/log.ts';
import { sessionRemovedError } from '../../sessions/errors.ts';
import { clearRestoredPrompt } from '../input/restored-prompt.ts';
import type { InboxFacts, SessionAgent } from '../session-agent.ts';
import type { Observation } from '../state/tracker.ts';
import { BEHIND_A_TURN, findHold, isFromPerson, PAUSED } from './hold.ts';
import type { MessageTable } from './message-table.ts';
import { acceptDeadline, nextReceipt } from './receipt.ts';
import { isStillInBox, mayHaveJustSubmitted, pasteStep, prepareBox, pressEnter, showsSetUpDialog } from './typing.ts';
import type { Uploads } from './uploads.ts';

/** How long a paste is retried while the holder refuses its guard. */
const PASTE_TIMEOUT_MS = 3000;
const RETRY_MS = 1000;

export interface DeliveryDeps {
  table: MessageTable;
  uploads: Uploads;
  clock: Clock;
  /** The usage limit that holds this agent's messages, if there is one. */
  usageLimitOn(agent: SessionAgent): UsageLimit | undefined;
  /** While an agent is paused for being woken too often, only messages from people are typed. */
  isPaused(agent: SessionAgent): boolean;
  /** Runs just before a message is pasted, while nothing else may type. */
  beforeMessage(agent: SessionAgent): Promise<void>;
  onError: OnError;
}

const isAtObstacle = (hold: Hold | undefined) => hold?.reason === 'draft' || hold?.reason === 'no-input-box';

/** Called with no message when only the hold has changed. */
type OnChange = (message?: MessageRecord, before?: MessageRecord) => void;

/**
 * Delivers one session's messages: in order, one turn at a time, and each at most once.
 * A message goes from `queued` to `typed` to `accepted`, and is done when the turn that it began has ended.
 */
export class DeliveryQueue {
  /** The messages that are not done, oldest first. */
  open: MessageRecord[];
  /** Why the next queued message waits. */
  hold: Hold | undefined;

  private isTyping = false;
  private timer: Timer | undefined;
  private readonly agent: SessionAgent;
  private readonly deps: DeliveryDeps;
  private readonly onChange: OnChange;

  constructor(agent: SessionAgent, deps: DeliveryDeps, onChange: OnChange) {
    this.agent = agent;
    this.deps = deps;
    this.onChange = onChange;
    this.open = deps.table.open(agent.session.id);
    agent.task = this.inFlight?.text;
  }

  /** The message that is being typed, or whose turn is under way. */
  private get inFlight(): MessageRecord | undefined {
    return this.open.find(({ status }) => status !== 'queued');
  }

  private get nextQueued(): MessageRecord | undefined {
    const queued = this.open.filter(({ status }) => status === 'queued');
    const allowed = queued.length > 0 && this.deps.isPaused(this.agent) ? queued.filter(isFromPerson) : queued;
    return allowed.find(({ isUrgent }) => isUrgent) ?? allowed[0] ?? queued[0];
  }

  /** What the agent's state depends on. A message that cannot get through makes the session need input. */
  get facts(): InboxFacts {
    const { delivery } = this.agent.tracker.signals;
    const mayBeUnconfirmed = delivery && !delivery.turn && !delivery.isAttended && !this.inFlight;
    return {
      hasWaitingMessage: this.open.length > 0 && !this.inFlight,
      isDeliveryUnconfirmed: mayBeUnconfirmed && this.deps.table.get(delivery.id)?.status === 'unconfirmed',
    };
  }

  /** Stores a new or changed message. If the write fails, this throws and nothing changes. */
  save(changed: MessageRecord, inTransaction?: () => void): void {
    const { session } = this.agent;
    if (session.removed.aborted) throw sessionRemovedError(session.name);
    const message = changed.isSecret && changed.done ? { ...changed, text: '(a password)' } : changed;
    this.deps.table.save(message, inTransaction);
    const before = this.open.find(({ id }) => id === message.id);
    const all = before ? this.open.map((other) => (other === before ? message : other)) : [...this.open, message];
    this.open = all.filter(({ done }) => !done);
    const wasBlocked = isAtObstacle(this.hold);
    this.hold = this.holdOnNext(this.agent.tracker.observation);
    if (wasBlocked || isAtObstacle(this.hold) || message.status === 'unconfirmed') this.agent.tracker.observeWithin(0);
    this.onChange(message, before);
  }

  /** Updates the message in flight. Call this right after an observation, when the screen and the signals agree. */
  updateReceipts(): void {
    const { session, tracker } = this.agent;
    try {
      for (let message = this.inFlight; message && tracker.isCaughtUp; message = this.inFlight) {
        const hasRunEnded = !session.isAlive || message.run !== session.record.run;
        const observation = hasRunEnded ? undefined : tracker.observation;
        const receipt = nextReceipt(message, tracker.signals, observation, this.deps.clock.now());
        if (!receipt) break;
        if (observation && receipt.outcome === 'failed') this.clearIfRestored(message);
        // A turn that ends with its program has failed, unless a move has stopped that program.
        if (hasRunEnded && session.isFrozen && receipt.outcome === 'failed') receipt.outcome = 'interrupted';
        this.save({ ...message, ...receipt });
      }
    } catch (error) {
      this.deps.onError(error);
    }
    this.advance();
  }

  /** Works out the hold again, and starts typing if a message can be typed. It is safe to call at any time. */
  advance(): void {
    const { session, tracker, keyboard } = this.agent;
    const hold = this.holdOnNext(tracker.observation);
    if (hold?.text !== this.hold?.text) {
      this.hold = hold;
      this.onChange();
    }

    const { inFlight } = this;
    const entered = inFlight && this.enterOf(inFlight);
    // An agent that ignores the message causes no event, so observe it again when its time to accept is up.
    const deadline =
      inFlight?.status === 'typed' && entered && acceptDeadline(inFlight, entered.time, tracker.observation);
    if (deadline) this.observeAfter(deadline - this.deps.clock.now());

    const canType = inFlight ? inFlight.status === 'typed' && !entered : this.nextQueued && !hold;
    if (!canType || this.isTyping || !session.isAlive) return;
    this.isTyping = true;
    keyboard
      .exclusively(() => this.typeNext())
      .catch((error) => {
        if (!session.removed.aborted) this.deps.onError(error);
        return false;
      })
      .then((madeProgress) => {
        this.isTyping = false;
        this.observeAfter(madeProgress ? 0 : RETRY_MS);
      });
  }

  /** An agent may put a prompt that it has refused back in its input box. This takes the keyboard before the next message. */
  private clearIfRestored({ text }: MessageRecord): void {
    const { agent } = this;
    const since = agent.tracker.signals.delivery?.pasted ?? 0;
    agent.keyboard.exclusively(() => clearRestoredPrompt(agent, since, text)).catch(this.deps.onError);
  }

  /** The event of this message's Enter, if the holder has logged one. */
  private enterOf(message: MessageRecord) {
    const { delivery } = this.agent.tracker.signals;
    return delivery?.id === message.id ? delivery.entered : undefined;
  }

  private holdOnNext(observation: Observation | undefined): Hold | undefined {
    const { nextQueued: next, agent } = this;
    if (!next) return undefined;
    const found = findHold(next, {
      record: agent.session.record,
      observation,
      hasTyped: agent.tracker.signals.hasTyped,
      limit: this.deps.usageLimitOn(agent),
      isRestarting: agent.isRestarting,
      movingTo: agent.session.move?.to,
    });
    const hold = found?.reason === 'draft' && isStillInBox(next, observation) ? undefined : found;
    // While a message is in flight, the text in the input box is that message and not a person's draft.
    if (this.inFlight && (!hold || hold.reason === 'draft')) return BEHIND_A_TURN;
    if (hold) return hold;
    return !isFromPerson(next) && this.deps.isPaused(agent) ? PAUSED : undefined;
  }

  /** Types the next message, or finishes typing the message in flight. Returns false if it could not, and should be retried. */
  private async typeNext(): Promise<boolean> {
    const { agent } = this;
    await agent.tracker.observe();
    const { inFlight } = this;
    if (inFlight && (inFlight.status !== 'typed' || this.enterOf(inFlight))) return true;
    // An earlier server may have stored the status `typed`, and have been killed before it could paste.
    if (inFlight && agent.tracker.signals.delivery?.id !== inFlight.id) this.requeueInFlight();

    const isPasted = this.inFlight !== undefined || (await this.pasteNext());
    const message = this.inFlight;
    if (!isPasted || !message) {
      // Without a holder the paste may have got through. The event log will show whether it did.
      if (agent.session.holder) this.requeueInFlight();
      return false;
    }

    agent.task = message.text;
    const wasEntered = await pressEnter(agent, message, this.deps.clock);
    if (wasEntered || this.inFlight !== message) return true;
    // Without Enter, nothing was sent. If a set-up dialog got in the way, the message is tried again after that dialog.
    if (showsSetUpDialog(agent.tracker.observation))
      this.save({ ...message, status: 'queued', setbacks: (message.setbacks ?? 0) + 1 });
    else this.save({ ...message, status: 'unconfirmed', done: true });
    return true;
  }

  private async pasteNext(): Promise<boolean> {
    await this.deps.beforeMessage(this.agent);
    await prepareBox(this.agent);
    return this.agent.keyboard.typeWhen(PASTE_TIMEOUT_MS, (observation) => {
      // This runs again if the holder refused the last paste, whose message is then still marked as typed.
      this.requeueInFlight();
      const next = this.nextQueued;
      if (!observation.isStable) return 'wait';
      if (!next || this.holdOnNext(observation)) return 'stop';
      if (mayHaveJustSubmitted(this.agent, observation, this.deps.clock.now())) return 'wait';
      const { screen, run } = observation;
      const isForAgent = observation.agent !== undefined;
      const isSecret = !isForAgent && isAtPasswordPrompt({ ...screen, cols: this.agent.session.record.cols });
      this.save({ ...next, status: 'typed', run, isForAgent, isSecret });
      const text = this.deps.uploads.withReadablePaths(next.text, this.agent.session.record, observation.agent);
      return pasteStep({ ...next, text }, observation);
    });
  }

  private requeueInFlight(): void {
    const { inFlight } = this;
    if (inFlight) this.save({ ...inFlight, status: 'queued' });
  }

  /** A stable observation leads to `updateReceipts`, and so to `advance`. */
  private observeAfter(delayMs: number): void {
    const { session, tracker } = this.agent;
    const observe = async () => {
      if (this.open.length > 0 && (await tracker.observe())?.isStable === false) this.observeAfter(RETRY_MS);
    };
    this.timer?.cancel();
    this.timer = this.deps.clock.after(delayMs, () => observe().catch(this.deps.onError), session.removed);
  }
}
