// An agent signals what it is doing in three ways: status reports (OSC 7501), its window title, and hooks. This file
// folds those events into a summary, which `detectState` then checks against the screen.

import { CTRL_C_NOTE, type SessionEvent } from '@roam/protocol/session-events';
import { parseStatus, type StatusReport } from '../adapter-api/status-report.ts';
import { findAdapter } from '../adapters/find-adapter.ts';
import { matches, type Profile } from '../profile/schema.ts';
import { SETUP_REPORT_ID } from '../set-up.ts';
import { ConversationSignals } from './conversation-signals.ts';
import { type Hook, parseHook } from './hook-payload.ts';
import { ANSWER_NOTE, enterNote, pasteNote } from './input-notes.ts';
import { OpenCalls } from './open-calls.ts';

export type Source = 'status' | 'hook' | 'title';

/** How a turn ended. `unknown` means that the signals do not say, so the screen has to decide. */
export type Outcome = 'completed' | 'failed' | 'interrupted' | 'unknown';

/** The number and the time of an event in the session's event log. */
interface EventStamp {
  event: number;
  time: number;
}

/** What the agent last said it was doing: running a turn, waiting at a dialog, or waiting for a prompt. */
export interface Phase extends EventStamp {
  kind: 'working' | 'blocked' | 'resting';
  source: Source;
  message?: string;
  /** The kind of dialog, as the status report names it. */
  dialog?: string;
  outcome?: Outcome;
}

type Signal = Omit<Phase, 'kind'>;

/** The agent's work on one prompt. The stamp is that of the turn's start. */
export interface Turn extends EventStamp {
  prompt?: string;
  /** The latest tool call. */
  tool?: string;
  reply?: string;
  error?: string;
  /** Undefined while the turn is under way. */
  outcome?: Outcome;
  /** The time of the event that ended the turn. It is set together with `outcome`. */
  endedAt?: number;
  /** The hook that has said that the turn is over, if one has. */
  endHook?: 'stop' | 'failure' | 'interrupt';
}

/** How far the last message that roam typed has got. */
export interface Delivery {
  /** The message's id. */
  id: string;
  /** The number of the event for the paste. */
  pasted: number;
  /** When roam pressed Enter. */
  entered?: EventStamp;
  isCommand?: boolean;
  /** Someone has typed, or has answered a dialog, since the paste. */
  isAttended?: boolean;
  /** The turn that the message started or joined. */
  turn?: Turn;
}

/** The JSON form of `AgentSignals`. It also has all of the plain fields, so only the version that wrote it can read it. */
export interface SavedSignals {
  calls: object;
  conversation: object;
  sideReports: [string, Phase][];
  /** `delivery.turn` is the same object as `turn`. */
  isDeliveryInTurn: boolean;
}

/** A program that never clears its reports must not make the summary grow for ever. */
const MAX_SIDE_REPORTS = 256;

const KNOWN_STATES = ['working', 'blocked', 'idle', 'done', 'error', 'clear'];

function classifyTitle({ state }: Profile, title: string): Phase['kind'] | undefined {
  if (matches(state.title_blocked, title)) return 'blocked';
  if (matches(state.title_working, title)) return 'working';
  if (matches(state.title_ready, title)) return 'resting';
  return undefined;
}

/**
 * The summary of one agent's events. It depends only on those events and the profile, so a restarted server gets the
 * same result by restoring a saved copy, and applying the events that came after it.
 *
 * The most reliable source that the agent uses sets the phase: status reports, or else the title, or else hooks. The
 * other sources add detail, such as the prompt and the reply. If one of them contradicts the phase, that is kept as
 * `dissent`.
 */
export class AgentSignals {
  /** The number of the first event. */
  startEvent = 0;
  phase: Phase | undefined;
  /** A signal from a lesser source, newer than the phase, which says that the turn is over. */
  dissent: Phase | undefined;
  readonly calls = new OpenCalls();
  /** The current turn, or else the last turn. */
  turn: Turn | undefined;
  delivery: Delivery | undefined;
  readonly conversation: ConversationSignals;
  /** The newest signal from each source, for `roam explain` to show. */
  readonly latest: Partial<Record<Source, { text: string; time: number }>> = {};
  /** The terminal's foreground program at the time of the last status report or title. */
  foreground: string | undefined;
  /** The last key, paste or click that came from a person. */
  personsInput: EventStamp | undefined;
  /** The last input, whether from a person or from roam. */
  anyInput: (EventStamp & { note?: string }) | undefined;
  /** Something was typed since the last turn began or Ctrl+C was pressed, so the input box may hold a draft. */
  hasTyped = false;
  /** The agent has scheduled a future turn for itself. */
  hasSchedule = false;
  /** The worktree's set-up command has begun, and has not succeeded yet. */
  isSettingUp = false;
  /** The time from the launch to the input that began the first turn. */
  startUpMs: number | undefined;

  private startTime = 0;
  /** Status reports that have an id, which stand beside the main state until they are cleared. */
  private readonly sideReports = new Map<string, Phase>();
  /** The source that sets the phase. While this is undefined, hooks set the phase. */
  private primarySource: 'status' | 'title' | undefined;
  /** The last turn left a background task running, so a `working` status report does not mean a new turn. */
  private hasBackgroundTask = false;
  private isInTool = false;
  private readonly profile: Profile;

  constructor(profile: Profile) {
    this.profile = profile;
    this.conversation = new ConversationSignals(profile);
  }

  get isInTurn(): boolean {
    return this.turn !== undefined && this.turn.outcome === undefined;
  }

  /** Whether the agent uses status reports or its title. Those report every change of phase, and hooks do not. */
  get reportsEveryChange(): boolean {
    return this.primarySource !== undefined || this.sideReports.size > 0;
  }

  /** The signal that says that a dialog is open, if one is open. */
  get blocker(): Phase | undefined {
    return [this.phase, ...this.sideReports.values()].find((phase) => phase?.kind === 'blocked');
  }

  get hasBackgroundWork(): boolean {
    return this.hasBackgroundTask || [...this.sideReports.values()].some(({ kind }) => kind === 'working');
  }

  save(): SavedSignals {
    const fields: object = { ...this, profile: undefined };
    return {
      ...fields,
      calls: this.calls,
      conversation: this.conversation.save(),
      sideReports: [...this.sideReports],
      isDeliveryInTurn: this.turn !== undefined && this.delivery?.turn === this.turn,
    };
  }

  /** `saved` must have been through JSON, which drops the fields that are undefined. */
  restore({ calls, conversation, sideReports, isDeliveryInTurn, ...fields }: SavedSignals): void {
    Object.assign(this, fields, { sideReports: new Map(sideReports) });
    Object.assign(this.calls, calls);
    Object.assign(this.conversation, conversation);
    if (this.delivery && isDeliveryInTurn) this.delivery.turn = this.turn;
  }

  applyEvent(event: SessionEvent): void {
    const stamp = { event: event.number, time: event.time };
    this.startEvent ||= event.number;
    this.startTime ||= event.time;
    if (event.type === 'input') this.applyInput(event, stamp);
    if (event.type === 'status') {
      const report = parseStatus(event.report);
      if (report.id === SETUP_REPORT_ID) this.isSettingUp = report.state === 'working';
      else if (!this.isSettingUp) this.applyAdjustedStatus(report, stamp, event.foreground);
    }
    // Until the set-up command has succeeded, signals come from that command and not from the agent.
    if (this.isSettingUp) return;
    if (event.type === 'title') this.applyTitle(event.title, stamp, event.foreground);
    if (event.type === 'exit') this.endTurn(event.code === 0 ? 'completed' : 'failed', event.time);
    const hook = event.type === 'hook' ? parseHook(event.payload) : undefined;
    if (hook && hook.source === this.profile.hooks) this.applyHook(hook, stamp);
  }

  /** Does nothing unless a turn is under way. */
  endTurn(outcome: Outcome, time: number): void {
    if (!this.turn || !this.isInTurn) return;
    this.turn.outcome = outcome;
    this.turn.endedAt = time;
  }

  private applyAdjustedStatus(report: StatusReport, stamp: EventStamp, foreground?: string): void {
    const adjust = findAdapter(this.profile)?.adjustStatus;
    const adjusted = adjust ? adjust(report) : report;
    if (adjusted) this.applyStatus(adjusted, stamp, foreground);
  }

  private applyStatus(report: StatusReport, stamp: EventStamp, foreground?: string): void {
    const { state, kind, id, message, hidesOutcome } = report;
    const text = [state, kind, id && `(${id})`].filter(Boolean).join(' ') + (message ? `: ${message}` : '');
    // An agent may report the same dialog twice. If there was no input in between, it is not a new dialog.
    const isRepeat = text === this.latest.status?.text && (this.anyInput?.event ?? 0) < (this.blocker?.event ?? 0);
    this.latest.status = { text, time: stamp.time };
    this.foreground = foreground;
    if (isRepeat) return;

    const signal: Signal = { ...stamp, source: 'status', message, dialog: id?.startsWith('startup') ? 'setup' : kind };
    if (id !== undefined) {
      if (state === 'working' || state === 'blocked') this.sideReports.set(id, { ...signal, kind: state });
      else this.sideReports.delete(id);
      const [oldest] = this.sideReports.keys();
      if (oldest !== undefined && this.sideReports.size > MAX_SIDE_REPORTS) this.sideReports.delete(oldest);
      return;
    }
    if (!KNOWN_STATES.includes(state)) return;
    this.primarySource = state === 'clear' ? undefined : 'status';

    const isOnlyBackgroundTask =
      state === 'working' &&
      message &&
      (this.hasBackgroundTask || matches(this.profile.state.finished_report, message));
    if (isOnlyBackgroundTask) {
      this.hasBackgroundTask = true;
      if (this.isInTurn) this.markResting({ ...signal, message: undefined }, 'completed');
      return;
    }
    this.hasBackgroundTask = false;
    if (state === 'working') this.markWorking(signal);
    if (state === 'blocked') this.markBlocked(signal);
    if (state === 'idle' || state === 'clear')
      this.markResting(signal, hidesOutcome && this.isInTurn ? this.reportedOutcome() : 'interrupted');
    if (state === 'done' || state === 'error') {
      this.startUnreportedTurn(signal);
      this.markResting(signal, state === 'done' ? 'completed' : 'failed');
    }
    if (state === 'clear') {
      this.sideReports.clear();
      this.phase = undefined;
    }
  }

  private applyTitle(title: string, stamp: EventStamp, foreground?: string): void {
    const previousTitle = this.latest.title?.text ?? '';
    this.latest.title = { text: title.trim(), time: stamp.time };
    this.conversation.applyTitle(title.trim(), previousTitle);
    if (matches(this.profile.state.title_name, title)) this.foreground = foreground;

    const kind = classifyTitle(this.profile, title);
    if (this.primarySource === 'status' && kind && kind !== classifyTitle(this.profile, previousTitle))
      this.noteDissent(kind === 'resting' ? { ...stamp, source: 'title', kind, outcome: 'unknown' } : undefined);
    if (this.primarySource === 'status' || (!kind && !this.primarySource)) return;
    const previousKind = this.phase?.kind;
    this.primarySource = kind ? 'title' : undefined;
    this.foreground = foreground;
    const signal: Signal = { ...stamp, source: 'title' };

    if (!kind) this.phase = undefined;
    if (kind === 'working') this.markWorking(signal);
    if (kind === 'blocked' && previousKind !== 'blocked') this.markBlocked(signal);
    if (kind === 'resting' && previousKind !== 'resting') this.markResting(signal, this.inferOutcome(previousKind));
  }

  /** A title says that a turn has ended, but not how. */
  private inferOutcome(previousKind: Phase['kind'] | undefined): Outcome {
    if (!this.isInTurn || previousKind === 'blocked') return 'interrupted';
    // If hooks work, the stop hook runs at the end of every turn except one that was denied or interrupted.
    if (this.latest.hook !== undefined && !this.turn?.endHook) return 'interrupted';
    return this.reportedOutcome();
  }

  /** How the turn has ended, as far as its hooks have said. */
  private reportedOutcome(): Outcome {
    const { endHook, reply } = this.turn ?? {};
    if (endHook === 'failure') return 'failed';
    if (endHook === 'interrupt') return 'interrupted';
    return reply ? 'completed' : 'unknown';
  }

  private noteDissent(dissent: Phase | undefined): void {
    this.dissent = this.isInTurn ? dissent : undefined;
  }

  private applyHook(hook: Hook, stamp: EventStamp): void {
    const { moment: kind, text, conversation: id } = hook;
    const { current } = this.conversation;
    const isOtherConversation = id !== undefined && current !== undefined && id !== current.id;
    // During a tool call, a hook for another conversation comes from a copy of the agent that the tool is running.
    if (isOtherConversation && !hook.subagent && this.isInTool && this.isInTurn) return;
    this.latest.hook = { text: text ? `${hook.name}: ${text}` : hook.name, time: stamp.time };
    this.calls.applyHook(hook, stamp.event, this.anyInput?.event ?? 0);
    const signal: Signal = { ...stamp, source: 'hook' };
    this.conversation.applyHook(hook);

    if (kind === 'tool' || kind === 'ask' || kind === 'tool-end') this.applyToolHook(hook, signal);
    if (hook.subagent) return;
    if (kind) this.isInTool = kind === 'tool' || kind === 'ask';
    if (kind === 'start' && !this.phase && !this.primarySource) this.markResting(signal, 'interrupted');
    if (kind === 'prompt') this.applyPromptHook(text, signal);
    if (kind === 'stop' || kind === 'failure' || kind === 'interrupt') this.applyEndHook(hook, kind, signal);
  }

  private applyToolHook({ moment, text }: Hook, signal: Signal): void {
    if (!this.primarySource && moment === 'ask') this.markBlocked(signal);
    else if (!this.primarySource) this.markWorking(signal);
    if (moment === 'tool-end') return;
    this.dissent = undefined;
    if (this.turn) this.turn.tool = text ?? this.turn.tool;
  }

  /**
   * A prompt starts a turn even if hooks are not the primary source: while a background task runs, the status report
   * already says `working`, and may not change.
   */
  private applyPromptHook(prompt: string | undefined, signal: Signal): void {
    const { turn, anyInput } = this;
    const hasInputSinceTurn = (anyInput?.event ?? 0) > (turn?.event ?? 0);
    // A turn can be over before its hook has run, as when another hook refuses the prompt.
    const isLate =
      turn?.outcome && turn.prompt === undefined && anyInput && !hasInputSinceTurn && !this.hasBackgroundTask;
    // No hook runs when a turn is interrupted. So if there are only hooks, a new prompt is the first sign of that.
    if (!this.primarySource && turn?.prompt !== undefined && hasInputSinceTurn)
      this.endTurn('interrupted', signal.time);
    this.hasBackgroundTask = false;
    if (!isLate) this.markWorking(signal);
    this.dissent = undefined;
    if (this.turn) this.turn.prompt = prompt;
  }

  private applyEndHook(hook: Hook, kind: NonNullable<Turn['endHook']>, signal: Signal): void {
    const { turn, phase } = this;
    if (turn) turn.endHook = kind;
    if (turn && kind === 'failure') turn.error = hook.text;
    if (turn && kind === 'stop') turn.reply = hook.text;
    if (kind === 'stop') {
      this.hasSchedule = hook.schedules > 0;
      this.hasBackgroundTask = hook.backgroundTasks > 0;
    }
    const ended = { ...signal, message: kind === 'failure' ? hook.text : undefined };
    const outcome = kind === 'failure' ? 'failed' : this.reportedOutcome();
    // A status report has ended the turn already, without saying how.
    if (turn?.outcome === 'unknown' && phase?.kind === 'resting') {
      turn.outcome = outcome;
      this.phase = { ...phase, message: ended.message, outcome };
    }
    // A hook ends the turn only if no better source is going to report the end.
    const endsTurn = !this.primarySource || this.hasBackgroundTask || phase?.source === 'hook';
    if (endsTurn && (this.isInTurn || (kind !== 'stop' && !this.primarySource))) this.markResting(ended, outcome);
    else this.noteDissent({ ...ended, kind: 'resting', outcome });
  }

  private applyInput({ guarded, note = '', kind }: SessionEvent & { type: 'input' }, stamp: EventStamp): void {
    this.anyInput = { ...stamp, note };
    if (this.delivery && (!guarded || note === ANSWER_NOTE)) this.delivery.isAttended = true;
    // Only roam's own input is guarded, so any other input is from a person.
    if (!guarded) {
      this.personsInput = stamp;
      // Keys that are pressed at a dialog answer the dialog, and leave no draft.
      if (kind !== 'mouse' && !this.blocker) this.hasTyped = note !== CTRL_C_NOTE;
    }
    const pastePrefix = pasteNote('');
    if (note.startsWith(pastePrefix)) {
      // roam pastes only between turns. So a turn that is still open here is one that `detectState` has found to be over.
      if (this.phase && this.isInTurn)
        this.markResting({ ...stamp, source: this.phase.source }, this.dissent?.outcome ?? 'interrupted');
      this.delivery = { id: note.slice(pastePrefix.length), pasted: stamp.event };
      this.hasTyped = true;
    }
    const isCommand = note === enterNote(this.delivery?.id ?? '', true);
    if (this.delivery && (isCommand || note === enterNote(this.delivery.id, false))) {
      this.delivery.entered = stamp;
      this.delivery.isCommand = isCommand;
      // Only a turn proves that a message has left the input box. A slash command is assumed to have left it, because
      // a command need not start a turn.
      if (isCommand || this.isInTurn) this.hasTyped = false;
      if (this.isInTurn) this.delivery.turn = this.turn;
    }
  }

  /** Starts a turn, unless one is under way. */
  private markWorking(signal: Signal): void {
    // Work that follows input is a new turn, so the source that said that the last turn was over was right.
    const { dissent, anyInput } = this;
    if (dissent?.outcome && (anyInput?.event ?? 0) > dissent.event) this.endTurn(dissent.outcome, dissent.time);
    this.dissent = undefined;
    if (!this.isInTurn) {
      this.turn = { event: signal.event, time: signal.time };
      this.hasTyped = false;
      this.startUpMs ??= (this.anyInput ?? signal).time - this.startTime;
      this.conversation.noteTurn();
      if (this.delivery?.entered) this.delivery.turn ??= this.turn;
    } else if (signal.source === 'hook' && this.primarySource) {
      return;
    }
    this.phase = { ...signal, kind: 'working' };
  }

  /** A fast agent may never report `working` for a message: its first report is then a dialog or the turn's end. */
  private startUnreportedTurn(signal: Signal): void {
    if (this.delivery?.entered && !this.delivery.turn) this.markWorking(signal);
  }

  private markBlocked(signal: Signal): void {
    this.startUnreportedTurn(signal);
    this.dissent = undefined;
    this.phase = { ...signal, kind: 'blocked' };
  }

  /** Ends the turn with `outcome`, if a turn is under way. */
  private markResting(signal: Signal, outcome: Outcome): void {
    this.endTurn(outcome, signal.time);
    const message = signal.message ?? (outcome === 'failed' ? this.turn?.error : undefined);
    if (this.turn && outcome === 'failed') this.turn.error = message;
    this.dissent = undefined;
    this.phase = { ...signal, kind: 'resting', outcome, message };
  }
}
