import { CTRL_C_NOTE, type SessionEvent } from '@roam/protocol/session-events';
import { type Hook, parseHook } from './hook-payload.ts';
import { matches, type Profile } from './profile/schema.ts';
import { SET_UP_ID } from './set-up.ts';
import { parseStatus, type StatusReport } from './status-report.ts';

export type Source = 'status' | 'hook' | 'title';

/** `unknown` leaves it to the screen. */
export type Outcome = 'completed' | 'failed' | 'interrupted' | 'unknown';

interface Stamp {
  event: number;
  time: number;
}

/** What the agent last said it was doing. */
export interface Phase extends Stamp {
  kind: 'working' | 'blocked' | 'resting';
  source: Source;
  message?: string;
  /** The report's own word for a dialog. */
  dialog?: string;
  outcome?: Outcome;
}

export interface Turn extends Stamp {
  prompt?: string;
  tool?: string;
  reply?: string;
  outcome?: Outcome;
}

/** What became of the last message that roam typed. */
export interface Delivery {
  id: string;
  pasted: number;
  entered?: Stamp;
  turn?: Turn;
}

/** The notes that tie roam's own writes, in the event log, to a message. */
export const pasteNote = (messageId: string) => `paste:${messageId}`;
export const enterNote = (messageId: string, isCommand: boolean) => `${isCommand ? 'command' : 'enter'}:${messageId}`;

/**
 * What one agent's events add up to. It depends on nothing but those events and the profile, so reading the log again
 * gives the same. The best source that the agent has used sets the phase; the others only add detail.
 */
export class AgentSignals {
  startEvent = 0;
  phase: Phase | undefined;
  /** The present turn, or the last. */
  turn: Turn | undefined;
  delivery: Delivery | undefined;
  conversation: { id: string; isStarted: boolean } | undefined;
  /** The file in which the agent keeps that conversation. */
  transcript: string | undefined;
  permissionMode: string | undefined;
  /** The newest of each source, to show. */
  readonly latest: Partial<Record<Source, { text: string; time: number }>> = {};
  /** The program that had the terminal at the last report. */
  foreground: string | undefined;
  /** The last key, paste or click from a person, and from anyone. */
  personsInput: Stamp | undefined;
  anyInput: Stamp | undefined;
  /** Something was typed since the last turn began or Ctrl+C. */
  hasTyped = false;
  hasSchedule = false;
  /** The worktree's set-up command has begun, and has not succeeded. */
  isSettingUp = false;
  /** From the launch to the input that began the first turn. */
  startUpMs: number | undefined;

  private startTime = 0;
  /** Reports that have an id, until they are cleared. */
  private readonly records = new Map<string, Phase>();
  private leader: 'status' | 'title' | undefined;
  /** A turn has ended, though the status says `working` for the sake of a background task. */
  private hasLeftovers = false;
  private hasStopped = false;
  private isInTool = false;
  private readonly profile: Profile;

  constructor(profile: Profile) {
    this.profile = profile;
  }

  get isInTurn(): boolean {
    return this.turn !== undefined && this.turn.outcome === undefined;
  }

  /** Whether a source that tells of every change, a status or a title, sets the phase. */
  get isLed(): boolean {
    return this.leader !== undefined || this.records.size > 0;
  }

  /** The report behind the open dialog. */
  get blocker(): Phase | undefined {
    return [this.phase, ...this.records.values()].find((phase) => phase?.kind === 'blocked');
  }

  get hasBackgroundWork(): boolean {
    return this.hasLeftovers || [...this.records.values()].some(({ kind }) => kind === 'working');
  }

  take(event: SessionEvent): void {
    const stamp = { event: event.number, time: event.time };
    this.startEvent ||= event.number;
    this.startTime ||= event.time;
    if (event.type === 'input') this.takeInput(event, stamp);
    if (event.type === 'status') {
      const report = parseStatus(event.report);
      if (report.id === SET_UP_ID) this.isSettingUp = report.state === 'working';
      else if (!this.isSettingUp) this.takeStatus(report, stamp, event.foreground);
    }
    if (this.isSettingUp) return;
    if (event.type === 'title') this.takeTitle(event.title, stamp, event.foreground);
    if (event.type === 'exit' && this.turn) this.turn.outcome ??= event.code === 0 ? 'completed' : 'failed';
    const hook = event.type === 'hook' ? parseHook(event.payload) : undefined;
    if (hook && hook.source === this.profile.hooks) this.takeHook(hook, stamp);
  }

  private takeStatus({ state, kind, id, message }: StatusReport, stamp: Stamp, foreground?: string): void {
    const text = [state, kind, id && `(${id})`].filter(Boolean).join(' ') + (message ? `: ${message}` : '');
    // An agent may say the same again, of the same dialog.
    const isRepeat = text === this.latest.status?.text && (this.anyInput?.event ?? 0) < (this.blocker?.event ?? 0);
    this.latest.status = { text, time: stamp.time };
    this.foreground = foreground;
    if (isRepeat) return;

    const report = { ...stamp, source: 'status' as const, message, dialog: id?.startsWith('startup') ? 'setup' : kind };
    if (id !== undefined) {
      if (state === 'working' || state === 'blocked') this.records.set(id, { ...report, kind: state });
      else this.records.delete(id);
      return;
    }
    if (!['working', 'blocked', 'idle', 'done', 'error', 'clear'].includes(state)) return;
    this.leader = state === 'clear' ? undefined : 'status';

    if (state === 'working' && message && (this.hasLeftovers || matches(this.profile.state.finished_report, message))) {
      this.hasLeftovers = true;
      if (this.isInTurn) this.rest({ ...report, message: undefined }, 'completed');
      return;
    }
    this.hasLeftovers = false;
    if (state === 'working') this.work(report);
    if (state === 'blocked') this.block(report);
    if (state === 'idle' || state === 'clear') this.rest(report, 'interrupted');
    if (state === 'done' || state === 'error') {
      // A quick agent may report nothing but the end.
      if (this.delivery?.entered && !this.delivery.turn) this.work(report);
      this.rest(report, state === 'done' ? 'completed' : 'failed');
    }
    if (state === 'clear') {
      this.records.clear();
      this.phase = undefined;
    }
  }

  private takeTitle(title: string, stamp: Stamp, foreground?: string): void {
    const { title_working, title_blocked, title_ready } = this.profile.state;
    this.latest.title = { text: title.trim(), time: stamp.time };
    const kind = matches(title_blocked, title)
      ? 'blocked'
      : matches(title_working, title)
        ? 'working'
        : matches(title_ready, title)
          ? 'resting'
          : undefined;
    if (this.leader === 'status' || (!kind && !this.leader)) return;
    const before = this.phase;
    this.leader = kind && 'title';
    this.foreground = foreground;
    const report = { ...stamp, source: 'title' as const };

    if (!kind) this.phase = undefined;
    if (kind === 'working') this.work(report);
    if (kind === 'blocked' && before?.kind !== 'blocked') this.block(report);
    if (kind === 'resting' && before?.kind !== 'resting') {
      // Hooks tell of every end but a denial and an interruption.
      const wasCut = before?.kind === 'blocked' || (this.latest.hook !== undefined && !this.hasStopped);
      this.rest(report, !this.isInTurn || wasCut ? 'interrupted' : this.turn?.reply ? 'completed' : 'unknown');
    }
  }

  private takeHook(hook: Hook, stamp: Stamp): void {
    const { moment, text, conversation: id } = hook;
    const isOther = id !== undefined && id !== this.conversation?.id;
    // A tool has run another copy of the agent.
    if (isOther && this.conversation && this.isInTool && this.isInTurn) return;
    if (isOther) this.conversation = { id, isStarted: hook.isResumed };
    this.latest.hook = { text: text ? `${hook.name}: ${text}` : hook.name, time: stamp.time };
    this.transcript = hook.transcript ?? this.transcript;
    this.permissionMode = hook.permissionMode ?? this.permissionMode;
    this.isInTool = moment === 'tool' || moment === 'ask';
    const report = { ...stamp, source: 'hook' as const };
    const leads = this.leader === undefined;
    if (this.conversation && moment && moment !== 'start') this.conversation.isStarted = true;

    if (moment === 'prompt') {
      this.hasLeftovers = false;
      // A status that names a background task may not change as the next turn begins.
      this.work(report);
    }
    if (leads && moment === 'start' && !this.phase) this.rest(report, 'interrupted');
    if (leads && (moment === 'tool' || moment === 'tool-end')) this.work(report);
    if (leads && moment === 'ask') this.block(report);
    if (leads && moment === 'interrupt') this.rest(report, 'interrupted');
    if (leads && moment === 'failure') this.rest({ ...report, message: text }, 'failed');

    if (this.turn && moment === 'prompt') this.turn.prompt = text;
    if (this.turn && (moment === 'tool' || moment === 'ask')) this.turn.tool = text ?? this.turn.tool;
    if (moment !== 'stop') return;
    if (this.turn) this.turn.reply = text;
    this.hasStopped = true;
    this.hasSchedule = hook.schedules > 0;
    this.hasLeftovers = hook.backgroundTasks > 0;
    const isLastWord = leads || this.hasLeftovers || this.phase?.source === 'hook';
    if (isLastWord && this.isInTurn) this.rest(report, text ? 'completed' : 'unknown');
  }

  private takeInput({ guarded, note = '', kind }: SessionEvent & { type: 'input' }, stamp: Stamp): void {
    this.anyInput = stamp;
    if (!guarded) {
      this.personsInput = stamp;
      // Keys at a dialog are its answer.
      if (kind !== 'mouse' && !this.blocker) this.hasTyped = note !== CTRL_C_NOTE;
    }
    if (note.startsWith(pasteNote(''))) {
      this.delivery = { id: note.slice(pasteNote('').length), pasted: stamp.event };
      this.hasTyped = true;
    }
    const isCommand = note === enterNote(this.delivery?.id ?? '', true);
    if (this.delivery && (isCommand || note === enterNote(this.delivery.id, false))) {
      this.delivery.entered = stamp;
      // Only a turn shows that a message has left the box. A command need not begin one.
      if (isCommand || this.isInTurn) this.hasTyped = false;
      if (this.isInTurn) this.delivery.turn = this.turn;
    }
  }

  private work(report: Omit<Phase, 'kind'>): void {
    if (!this.isInTurn) {
      this.turn = { event: report.event, time: report.time };
      this.hasTyped = false;
      this.hasStopped = false;
      this.startUpMs ??= (this.anyInput ?? report).time - this.startTime;
      // The built-in agents also work on commands that save nothing, but they have a hook for each prompt.
      if (this.conversation && this.profile.hooks === 'own') this.conversation.isStarted = true;
      if (this.delivery?.entered) this.delivery.turn ??= this.turn;
    } else if (report.source === 'hook' && this.leader) {
      return;
    }
    this.phase = { ...report, kind: 'working' };
  }

  private block(report: Omit<Phase, 'kind'>): void {
    if (this.delivery?.entered && !this.delivery.turn) this.work(report);
    this.phase = { ...report, kind: 'blocked' };
  }

  private rest(report: Omit<Phase, 'kind'>, outcome: Outcome): void {
    if (this.turn) this.turn.outcome ??= outcome;
    this.phase = { ...report, kind: 'resting', outcome };
  }
}
