import { isDeepStrictEqual } from 'node:util';
import type { ForegroundProcess } from '@roam/home/platform/interface';
import type { Shell } from '@roam/protocol/schemas';
import type { Host } from '../../host/host.ts';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { ManagedSession } from '../managed-session.ts';
import { CheckPace } from './check-pace.ts';
import { isInteractiveShell } from './shell-command.ts';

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

  /** The pid and command of the last shell that was seen to have a line editor. */
  private shellWithEditor: string | undefined;
  private pace = new CheckPace();
  private hasNewActivity = false;
  /** The holder will send one notice at the next output. */
  private isNoticeRequested = false;
  private isChecking = false;
  private scheduled: { timer: Timer; time: number } | undefined;
  private readonly session: ManagedSession;
  private readonly deps: ShellWatcherDeps;

  constructor(session: ManagedSession, deps: ShellWatcherDeps) {
    this.session = session;
    this.deps = deps;
    session.on('connected', () => {
      this.isNoticeRequested = false;
      this.pace = new CheckPace();
      // Without this guess, a new shell would count as working until its first check.
      const { command, cwd } = session.record;
      if (!this.shell && isInteractiveShell(command)) this.setShell({ command: null, cwd });
      this.checkWithin(this.pace.activeMs);
    });
    session.on('screen-changed', () => {
      this.isNoticeRequested = false;
      this.noteActivity();
    });
    session.on('stream', () => this.hasNewActivity || this.noteActivity());
    session.on('event', ({ type }) => {
      if (type !== 'input') return;
      this.pace.noteInput();
      this.noteActivity();
    });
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
    const isShell = isInteractiveShell(foreground.command);
    const isOwnProgram = foreground.pid === pid;
    // Only a shell hands its terminal to another process.
    if (!this.shell && !isShell && isOwnProgram) return false;

    const command = isShell ? await this.commandWithin(foreground) : foreground.command;
    // A command may change its own folder, as `make -C` does, so ask for the folder of the shell that started it.
    const folder = await deps.host.workingFolder(isShell || isOwnProgram ? foreground.pid : foreground.parent);
    if (session.pid !== pid) return false;
    return this.setShell({
      command: command ? shortened(command) : null,
      cwd: folder?.replace(/ \(deleted\)$/, '') ?? this.shell?.cwd ?? session.record.cwd,
    });
  }

  /**
   * A shell keeps the terminal while it runs built-in commands or `$(command)`, and fish does so for some pipelines. But a
   * prompt can have helper processes too. What tells the two apart is that line editors turn bracketed paste on.
   */
  private async commandWithin({ pid, state, command, childCommand }: ForegroundProcess): Promise<string[] | undefined> {
    const screen = await this.session.holder?.request('look', {});
    // `exec` puts another shell under the same pid.
    const shell = [pid, ...command].join(' ');
    if (screen?.bracketedPaste) this.shellWithEditor = shell;
    if (screen?.bracketedPaste !== false) return undefined;
    if (childCommand || state === 'busy') return childCommand ?? command;
    // A shell with no line editor waits in `read` just as it does at its prompt.
    if (shell !== this.shellWithEditor) return undefined;
    // The user may have turned bracketed paste off. But then the editor still reads key by key.
    return (await this.deps.host.terminalModes(pid))?.readsLines ? command : undefined;
  }

  private setShell(shell: Shell | null): boolean {
    if (isDeepStrictEqual(shell, this.shell)) return false;
    this.shell = shell;
    this.session.markChanged();
    return true;
  }

  private noteActivity(): void {
    this.hasNewActivity = true;
    this.checkWithin(this.pace.activeMs);
  }

  private checkWithin(delayMs: number): void {
    const { clock } = this.deps;
    const time = clock.monotonic() + delayMs;
    if (!this.session.isAlive || (this.scheduled && this.scheduled.time <= time)) return;
    this.scheduled?.timer.cancel();
    this.scheduled = { timer: clock.after(delayMs, () => this.check(), this.session.removed), time };
  }

  private async check(): Promise<void> {
    const { clock, onError } = this.deps;
    this.scheduled = undefined;
    if (this.isChecking) return this.checkWithin(this.pace.activeMs);
    const wasActive = this.hasNewActivity;
    this.hasNewActivity = false;
    // An attached session that keeps printing needs no notice, which spares its holder the work of a `look`.
    if (!wasActive) this.requestNotice();

    const start = clock.monotonic();
    this.isChecking = true;
    const hasChanged = (await this.read().catch(onError)) === true;
    this.isChecking = false;
    const found = this.shell ? (this.shell.command ? 'command' : 'prompt') : 'program';
    const delayMs = this.pace.after({ found, hasChanged, wasActive, tookMs: clock.monotonic() - start });
    // If there is new activity already, it has set the time of the next check.
    if (delayMs !== undefined && !this.hasNewActivity) this.checkWithin(delayMs);
  }

  private requestNotice(): void {
    if (this.isNoticeRequested) return;
    this.isNoticeRequested = true;
    this.session.holder?.send('look', { notify: true });
  }
}
