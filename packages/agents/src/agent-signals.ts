// An agent signals what it is doing in three ways: status reports (OSC 7501), its window title, and hooks. This file
// folds those events into a summary, which `detectState` then checks against the screen.

import { CTRL_C_NOTE, type SessionEvent } from '@roam/protocol/session-events';
import { type Hook, parseHook } from './hook-payload.ts';
import { matches, type Profile } from './profile/schema.ts';
import { SETUP_REPORT_ID } from './set-up.ts';
import { parseStatus, type StatusReport } from './status-report.ts';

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
  /** Undefined while the turn is under way. */
  outcome?: Outcome;
}

/** How far the last message that roam typed has got. */
export interface Delivery {
  /** The message's id. */
  id: string;
  /** The number of the event for the paste. */
  pasted: number;
  /** When roam pressed Enter. */
  entered?: EventStamp;
  /** The turn that the message started or joined. */
  turn?: Turn;
}

// roam attaches these notes to the input that it types, so that the event log shows which message the input was for.
export const pasteNote = (messageId: string) => `paste:${messageId}`;
export const enterNote = (messageId: string, isCommand: boolean) => `${isCommand ? 'command' : 'enter'}:${messageId}`;

const KNOWN_STATES = ['working', 'blocked', 'idle', 'done', 'error', 'clear'];

function classifyTitle({ state }: Profile, title: string): Phase['kind'] | undefined {
  if (matches(state.title_blocked, title)) return 'blocked';
  if (matches(state.title_working, title)) return 'working';
  if (matches(state.title_ready, title)) return 'resting';
  return undefined;
}

/**
 * The summary of one agent's events. It depends only on those events and the profile, so a restarted server gets the
 * same result by reading the event log again.
 *
 * The most reliable source that the agent uses sets the phase: status reports, or else the title, or else hooks. The
 * other sources only add detail, such as the prompt and the reply.
 */
export class AgentSignals {
  /** The number of the first event. */
  startEvent = 0;
  phase: Phase | undefined;
  /** The current turn, or else the last turn. */
  turn: Turn | undefined;
  delivery: Delivery | undefined;
  /** `isStarted` means that the agent has saved something that it could resume. */
  conversation: { id: string; isStarted: boolean } | undefined;
  /** The path of the file in which the agent saves the conversation. */
  transcript: string | undefined;
  /** The permission mode that a hook last reported, in the CLI's own terms. */
  permissionMode: string | undefined;
  /** The newest signal from each source, for `roam explain` to show. */
  readonly latest: Partial<Record<Source, { text: string; time: number }>> = {};
  /** The terminal's foreground program at the time of the last status report or title. */
  foreground: string | undefined;
  /** The last key, paste or click that came from a person. */
  personsInput: EventStamp | undefined;
  /** The last input, whether from a person or from roam. */
  anyInput: EventStamp | undefined;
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
  /** The stop hook has run since the latest turn began. */
  private sawStopHook = false;
  private isInTool = false;
  private readonly profile: Profile;

  constructor(profile: Profile) {
    this.profile = profile;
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

  applyEvent(event: SessionEvent): void {
    const stamp = { event: event.number, time: event.time };
    this.startEvent ||= event.number;
    this.startTime ||= event.time;
    if (event.type === 'input') this.applyInput(event, stamp);
    if (event.type === 'status') {
      const report = parseStatus(event.report);
      if (report.id === SETUP_REPORT_ID) this.isSettingUp = report.state === 'working';
      else if (!this.isSettingUp) this.applyStatus(report, stamp, event.foreground);
    }
    // Until the set-up command has succeeded, signals come from that command and not from the agent.
    if (this.isSettingUp) return;
    if (event.type === 'title') this.applyTitle(event.title, stamp, event.foreground);
    if (event.type === 'exit' && this.turn) this.turn.outcome ??= event.code === 0 ? 'completed' : 'failed';
    const hook = event.type === 'hook' ? parseHook(event.payload) : undefined;
    if (hook && hook.source === this.profile.hooks) this.applyHook(hook, stamp);
  }

  private applyStatus({ state, kind, id, message }: StatusReport, stamp: EventStamp, foreground?: string): void {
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
    if (state === 'idle' || state === 'clear') this.markResting(signal, 'interrupted');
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
    this.latest.title = { text: title.trim(), time: stamp.time };
    const kind = classifyTitle(this.profile, title);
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
    if (this.latest.hook !== undefined && !this.sawStopHook) return 'interrupted';
    return this.turn?.reply ? 'completed' : 'unknown';
  }

  private applyHook(hook: Hook, stamp: EventStamp): void {
    const { moment: kind, text, conversation: id } = hook;
    const isOtherConversation = id !== undefined && id !== this.conversation?.id;
    // During a tool call, a hook for another conversation comes from a copy of the agent that the tool is running.
    if (isOtherConversation && this.conversation && this.isInTool && this.isInTurn) return;
    if (isOtherConversation) this.conversation = { id, isStarted: hook.isResumed };
    this.latest.hook = { text: text ? `${hook.name}: ${text}` : hook.name, time: stamp.time };
    this.transcript = hook.transcript ?? this.transcript;
    this.permissionMode = hook.permissionMode ?? this.permissionMode;
    this.isInTool = kind === 'tool' || kind === 'ask';
    const signal: Signal = { ...stamp, source: 'hook' };
    const hooksSetPhase = this.primarySource === undefined;
    if (this.conversation && kind && kind !== 'start') this.conversation.isStarted = true;

    // A prompt starts a turn even if hooks are not the primary source: while a background task runs, the status report
    // already says `working`, and may not change.
    if (kind === 'prompt') {
      this.hasBackgroundTask = false;
      this.markWorking(signal);
    }
    if (hooksSetPhase) {
      if (kind === 'start' && !this.phase) this.markResting(signal, 'interrupted');
      if (kind === 'tool' || kind === 'tool-end') this.markWorking(signal);
      if (kind === 'ask') this.markBlocked(signal);
      if (kind === 'interrupt') this.markResting(signal, 'interrupted');
      if (kind === 'failure') this.markResting({ ...signal, message: text }, 'failed');
    }

    if (this.turn && kind === 'prompt') this.turn.prompt = text;
    if (this.turn && (kind === 'tool' || kind === 'ask')) this.turn.tool = text ?? this.turn.tool;
    if (kind !== 'stop') return;
    if (this.turn) this.turn.reply = text;
    this.sawStopHook = true;
    this.hasSchedule = hook.schedules > 0;
    this.hasBackgroundTask = hook.backgroundTasks > 0;
    // The stop hook ends the turn only if no better source is going to report the end.
    const endsTurn = hooksSetPhase || this.hasBackgroundTask || this.phase?.source === 'hook';
    if (endsTurn && this.isInTurn) this.markResting(signal, text ? 'completed' : 'unknown');
  }

  private applyInput({ guarded, note = '', kind }: SessionEvent & { type: 'input' }, stamp: EventStamp): void {
    this.anyInput = stamp;
    // Only roam's own input is guarded, so any other input is from a person.
    if (!guarded) {
      this.personsInput = stamp;
      // Keys that are pressed at a dialog answer the dialog, and leave no draft.
      if (kind !== 'mouse' && !this.blocker) this.hasTyped = note !== CTRL_C_NOTE;
    }
    const pastePrefix = pasteNote('');
    if (note.startsWith(pastePrefix)) {
      this.delivery = { id: note.slice(pastePrefix.length), pasted: stamp.event };
      this.hasTyped = true;
    }
    const isCommand = note === enterNote(this.delivery?.id ?? '', true);
    if (this.delivery && (isCommand || note === enterNote(this.delivery.id, false))) {
      this.delivery.entered = stamp;
      // Only a turn proves that a message has left the input box. A slash command is assumed to have left it, because
      // a command need not start a turn.
      if (isCommand || this.isInTurn) this.hasTyped = false;
      if (this.isInTurn) this.delivery.turn = this.turn;
    }
  }

  /** Starts a turn, unless one is under way. */
  private markWorking(signal: Signal): void {
    if (!this.isInTurn) {
      this.turn = { event: signal.event, time: signal.time };
      this.hasTyped = false;
      this.sawStopHook = false;
      this.startUpMs ??= (this.anyInput ?? signal).time - this.startTime;
      // A program with its own hooks may not report prompts, so any turn counts as saved. The built-in CLIs have a hook
      // for each prompt, and they also report `working` for commands that save nothing.
      if (this.conversation && this.profile.hooks === 'own') this.conversation.isStarted = true;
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
    this.phase = { ...signal, kind: 'blocked' };
  }

  /** Ends the turn with `outcome`, if a turn is under way. */
  private markResting(signal: Signal, outcome: Outcome): void {
    if (this.turn) this.turn.outcome ??= outcome;
    this.phase = { ...signal, kind: 'resting', outcome };
  }
}
