import { obstacleOf } from '@roam/dashboard/availability';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { toText } from '@roam/protocol/frames';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-text';
import type { InputKind } from '@roam/protocol/terminal';
import { loadOnce } from '../server/load-once.ts';
import { rememberAttached } from '../storage/recent-sessions.ts';
import { type AttachContext, AttachedSession } from './attached-session.ts';
import type { ShortcutAction } from './input-parser.ts';
import type { OtherSessions } from './other-sessions.ts';
import type { Choice, Switcher } from './switcher.ts';

export const loadOtherSessions = loadOnce(() => import('./other-sessions.ts'));

const FOCUS_LOST = '\x1b[O';

/** Decides which session the terminal shows, and whether keys go to that session or to the switcher. */
export class Navigation {
  private current: AttachedSession | undefined;
  private switcher: Switcher | undefined;
  /** The other sessions. Their code loads after the first screen has been drawn. A guest has none. */
  private others: Promise<OtherSessions> | undefined;
  /** True from the switch key to the user's choice, which includes the time that the switcher takes to load. */
  private isChoosing = false;
  /** The end of a session ends the attach, until the user has switched or a session has ended under the switcher. */
  private endsWithSession = true;
  /** The ids of the sessions that this terminal has shown, the most recent first. */
  private visited: string[] = [];
  /** Set while a new shell is starting. */
  private typedForShell: [InputKind, Buffer][] | undefined;
  private isFinished = false;
  private resolve = (_exitMessage: string) => {};
  private reject = (_error: unknown) => {};
  private readonly context: AttachContext;

  constructor(context: AttachContext) {
    this.context = context;
    this.setShortcuts(false);
  }

  /** Resolves with a message that says why the attach has ended. */
  run(first: Session | undefined, withRecap: boolean): Promise<string> {
    const { terminal, display } = this.context;
    return new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
      terminal.on('input', (kind, bytes) => this.handleInput(kind, bytes));
      terminal.on('shortcut', (action, bytes) => this.handleShortcut(action, bytes));
      terminal.on('palette', () => this.current?.offerPalette());
      terminal.on('resize', () => (this.current ? this.current.offerSize() : display.blank()));
      if (first) {
        this.show(first, withRecap);
        terminal.startInput();
      } else {
        display.blank().catch(reject);
        this.openSwitcher();
      }
    });
  }

  private handleInput(kind: InputKind, bytes: Buffer): void {
    const { idleDetector } = this.context;
    if (kind === 'focus' && toText(bytes) === FOCUS_LOST) idleDetector.markAway();
    else idleDetector.markActive();
    if (this.switcher && kind !== 'focus') this.switcher.input(kind, bytes);
    else if (this.typedForShell) this.typedForShell.push([kind, bytes]);
    else this.current?.input(kind, bytes);
  }

  private handleShortcut(action: ShortcutAction, bytes: Buffer): void {
    this.context.idleDetector.markActive();
    if (this.switcher?.isQuoting) this.switcher.input('key', bytes);
    else if (action === 'detach') this.detach();
    else if (this.switcher) this.switcher.choosePrevious();
    else if (!this.typedForShell) this.openSwitcher();
  }

  private setShortcuts(isAgent: boolean): void {
    const { terminal, shortcuts, server } = this.context;
    const keys: [string, ShortcutAction][] = [[shortcuts.detach.name, 'detach']];
    if (!server.login?.guest) keys.push([shortcuts.switch.name, 'switch']);
    // For an agent, Ctrl+Z detaches instead of suspending. A suspended agent stops working, and a dispatched agent has
    // no shell to resume it from.
    if (isAgent) keys.push(['C-z', 'detach']);
    terminal.parser.setShortcuts(keys);
  }

  private show(session: Session, withRecap: boolean): void {
    const { server, notices, display } = this.context;
    this.leaveCurrent();
    this.visited = [...new Set([session.id, ...this.visited])];
    let isAgent = session.agent !== null;
    this.setShortcuts(isAgent);
    /** A session that had ended before the user came to it stays on the screen, to be read. */
    let wasRunning = session.process === 'alive';
    const attached: AttachedSession = new AttachedSession(this.context, session, {
      onShown: async () => {
        if (!server.login?.guest) {
          rememberAttached(server.home, session.id);
          // The dashboard runs this command, and afterwards selects the session that the user was in last.
          process.send?.({ attached: session.id });
          this.watchOthers().catch(this.reject);
        }
        const line = await recap;
        if (line && attached === this.current)
          notices.showBriefly(this.visited.length > 1 ? `${qualifiedName(session)}: ${line}` : line);
      },
      onChanged: (latest) => {
        // A shell becomes an agent's session while an agent runs in it.
        if (isAgent !== (latest.agent !== null)) {
          isAgent = !isAgent;
          this.setShortcuts(isAgent);
        }
        if (latest.process !== 'alive' || wasRunning) return;
        wasRunning = true;
        notices.showLasting('');
      },
      onExit: (ended) => {
        this.handleEnd(`"${qualifiedName(ended)}" ${describeEnd(ended)}`, wasRunning);
        wasRunning = false;
      },
      onLeave: () => this.detach(),
      onError: (error) => {
        if (attached !== this.current) return;
        if (this.outlastsSession && error instanceof RoamError) this.handleEnd(error.message, true);
        else this.finish().then(() => this.reject(error));
      },
    });
    const recap = withRecap && attached.recap();
    this.current = attached;
    // The notice needs a screen, and none will come until the machine is back. Only the list says when that is.
    if (obstacleOf(session)) Promise.all([display.blank(), this.watchOthers()]).catch(this.reject);
  }

  private leaveCurrent(): void {
    const { current } = this;
    const { notices } = this.context;
    notices.showLasting('');
    current?.leave().then((isConfirmed) => {
      if (!isConfirmed)
        notices.showBriefly(`roam: the last keys may not have reached "${qualifiedName(current.session)}"`);
    });
  }

  private get outlastsSession(): boolean {
    return !this.endsWithSession || this.isChoosing || this.typedForShell !== undefined;
  }

  private handleEnd(message: string, opensSwitcher: boolean): void {
    const { notices, shortcuts } = this.context;
    if (!this.outlastsSession) {
      this.finish().then(() => this.resolve(message));
      return;
    }
    this.endsWithSession = false;
    notices.showLasting(`roam: ${message} · ${shortcuts.switch.label} switches, ${shortcuts.detach.label} detaches`);
    if (opensSwitcher && !this.typedForShell) this.openSwitcher();
  }

  private watchOthers(): Promise<OtherSessions> {
    this.others ??= loadOtherSessions().then(
      ({ OtherSessions }) => new OtherSessions(this.context, () => this.current),
    );
    return this.others;
  }

  /** Keys that are typed while the switcher loads are kept for it. */
  private openSwitcher(): void {
    const { terminal } = this.context;
    if (this.isChoosing) return;
    this.isChoosing = true;
    terminal.holdInput();
    this.watchOthers()
      .then(async (others) => {
        this.switcher = await others.openSwitcher(this.visited, (choice, rest) => this.handleChoice(choice, rest));
        terminal.startInput();
      })
      .catch(this.reject);
  }

  /** `rest` is what was typed after the key that closed the switcher. */
  private handleChoice(choice: Choice, rest: Buffer): void {
    this.switcher = undefined;
    this.isChoosing = false;
    if (choice.type === 'session') this.switchTo(choice.session);
    if (choice.type === 'shell') void this.switchToNewShell(choice.session);
    if (choice.type === 'key') this.current?.input('key', choice.bytes);
    if (!this.current && !this.typedForShell) this.detach();
    else if (rest.length > 0) this.handleInput('key', rest);
  }

  private async switchToNewShell(starting: Promise<Session>): Promise<void> {
    const typed: [InputKind, Buffer][] = [];
    this.typedForShell = typed;
    try {
      const shell = await starting;
      if (this.isFinished) return;
      this.switchTo(shell);
      for (const [kind, bytes] of typed) this.current?.input(kind, bytes);
    } catch (error) {
      this.context.notices.showBriefly(`roam: ${errorMessage(error)}`);
      // What the user goes on to type for the shell must not reach the session that is still shown.
      this.openSwitcher();
    } finally {
      this.typedForShell = undefined;
    }
  }

  private switchTo(session: Session): void {
    if (session.id === this.current?.session.id) return;
    if (this.current) this.endsWithSession = false;
    this.context.display.blank().catch(this.reject);
    this.context.notices.showBriefly(this.current ? `roam: ${qualifiedName(session)}` : '');
    this.show(session, session.agent !== null);
  }

  private detach(): void {
    const name = this.current && qualifiedName(this.current.session);
    this.finish().then((isConfirmed) => {
      const lost = isConfirmed ? '' : '; the last keys may not have arrived';
      this.resolve(name === undefined ? 'no session was chosen' : `detached from "${name}"${lost}`);
    });
  }

  /** Resolves with false if the last keys may not have arrived. Only the first call resolves. */
  private async finish(): Promise<boolean> {
    const { terminal, scrollback } = this.context;
    if (this.isFinished) return new Promise(() => {});
    this.isFinished = true;
    terminal.removeAllListeners();
    scrollback.stop();
    return (await this.current?.leave()) ?? true;
  }
}
