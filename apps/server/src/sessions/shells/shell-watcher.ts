import { isDeepStrictEqual } from 'node:util';
import type { Shell } from '@roam/protocol/schemas';
import type { Host } from '../../host/host.ts';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { ManagedSession } from '../managed-session.ts';
import { isInteractiveShell } from './shell-command.ts';

/** How often a session is checked while it prints or is typed into. A program that is not a shell may yet become one. */
const SHELL_CHECK_MS = 400;
const PROGRAM_CHECK_MS = 3000;
/** A quiet session is checked at doubling intervals, up to this long. That catches a command that is slow to start. */
const LAST_QUIET_CHECK_MS = 4000;
/** A silent command, as in `sleep 60; make -s`, gives no sign that it has ended, so its intervals go on up to this long. */
const LAST_BUSY_CHECK_MS = 3_600_000;

/** A command line can be megabytes long, and every client gets the view at each change. */
const MAX_COMMAND_LENGTH = 1000;

const shortened = (command: string[]) => command.join('\0').slice(0, MAX_COMMAND_LENGTH).split('\0');

export interface ShellWatcherDeps {
  host: Host;
  clock: Clock;
  onError: OnError;
}

/**
 * Follows what a session's shell runs, and which folder it is in. It asks the operating system, so the shell needs no
 * set-up and any holder will do. It asks only after input or output, so an idle session costs nothing.
 */
export class ShellWatcher {
  /** Null until the session's program is seen to be a shell, and after the program has ended. */
  shell: Shell | null = null;

  private hasNewActivity = false;
  /** The holder will send one notice at the next output. */
  private isNoticeRequested = false;
  private isChecking = false;
  private intervalMs = SHELL_CHECK_MS;
  private scheduled: { timer: Timer; time: number } | undefined;
  private readonly session: ManagedSession;
  private readonly deps: ShellWatcherDeps;

  constructor(session: ManagedSession, deps: ShellWatcherDeps) {
    this.session = session;
    this.deps = deps;
    session.on('connected', () => {
      this.isNoticeRequested = false;
      this.intervalMs = SHELL_CHECK_MS;
      // Without this guess, a new shell would count as working until its first check.
      const { command, cwd } = session.record;
      if (!this.shell && isInteractiveShell(command)) this.setShell({ command: null, cwd });
      this.checkWithin(SHELL_CHECK_MS);
    });
    session.on('screen-changed', () => {
      this.isNoticeRequested = false;
      this.noteActivity();
    });
    session.on('stream', () => this.noteActivity());
    session.on('event', ({ type }) => type === 'input' && this.noteActivity());
    session.on('ended', () => {
      this.scheduled?.timer.cancel();
      this.scheduled = undefined;
      this.setShell(null);
    });
  }

  /** Asks the operating system now. Returns whether anything has changed. */
  async read(): Promise<boolean> {
    const { session, deps } = this;
    const { pid } = session;
    const foreground = pid === undefined ? undefined : await deps.host.foregroundProcess(pid);
    if (!foreground) return false;
    const isAtPrompt = isInteractiveShell(foreground.command);
    const isOwnProgram = foreground.pid === pid;
    // Only a shell hands its terminal to another process.
    if (!this.shell && !isAtPrompt && isOwnProgram) return false;

    // A command may change its own folder, as `make -C` does, so ask for the folder of the shell that started it.
    const folder = await deps.host.workingFolder(isAtPrompt || isOwnProgram ? foreground.pid : foreground.parent);
    if (session.pid !== pid) return false;
    return this.setShell({
      command: isAtPrompt ? null : shortened(foreground.command),
      cwd: folder?.replace(/ \(deleted\)$/, '') ?? this.shell?.cwd ?? session.record.cwd,
    });
  }

  private setShell(shell: Shell | null): boolean {
    if (isDeepStrictEqual(shell, this.shell)) return false;
    this.shell = shell;
    this.session.markChanged();
    return true;
  }

  private get activeIntervalMs(): number {
    return this.shell ? SHELL_CHECK_MS : PROGRAM_CHECK_MS;
  }

  private noteActivity(): void {
    if (this.hasNewActivity) return;
    this.hasNewActivity = true;
    if (!this.isChecking) this.checkWithin(this.activeIntervalMs);
  }

  private checkWithin(delayMs: number): void {
    const { clock } = this.deps;
    const time = clock.monotonic() + delayMs;
    if (!this.session.isAlive || (this.scheduled && this.scheduled.time <= time)) return;
    this.scheduled?.timer.cancel();
    this.scheduled = { timer: clock.after(delayMs, () => this.check(), this.session.removed), time };
  }

  private async check(): Promise<void> {
    this.scheduled = undefined;
    if (this.isChecking) return this.checkWithin(SHELL_CHECK_MS);
    const wasActive = this.hasNewActivity;
    this.hasNewActivity = false;
    this.isChecking = true;
    // An attached session that keeps printing needs no notice, which spares its holder the work of a `look`.
    if (!wasActive) this.requestNotice();
    const hasChanged = await this.read().catch(this.deps.onError);
    this.isChecking = false;

    const isQuiet = !wasActive && !hasChanged && !this.hasNewActivity;
    this.intervalMs = isQuiet ? 2 * this.intervalMs : this.activeIntervalMs;
    if (this.intervalMs <= (this.shell?.command ? LAST_BUSY_CHECK_MS : LAST_QUIET_CHECK_MS))
      this.checkWithin(this.intervalMs);
  }

  private requestNotice(): void {
    if (this.isNoticeRequested) return;
    this.isNoticeRequested = true;
    this.session.holder?.send('look', { notify: true });
  }
}
