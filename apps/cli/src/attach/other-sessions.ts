// Follows all sessions during an attach, to say when another one needs the user, and to fill the switcher.

import { setTimeout as delay } from 'node:timers/promises';
import { LiveSessions } from '@roam/dashboard/live-sessions';
import { SESSION_VARIABLE } from '@roam/home/home';
import { currentUmask } from '@roam/home/umask';
import type { Session } from '@roam/protocol/schemas';
import { clampSize } from '@roam/protocol/terminal';
import { absoluteFolder } from '../arguments/folder.ts';
import { environmentToSend } from '../server/environment.ts';
import { loadOnce } from '../server/load-once.ts';
import { recentSessions } from '../storage/recent-sessions.ts';
import { describeCall, NeedsYouWatcher, ringSequences } from '../terminal/needs-you.ts';
import type { AttachContext, AttachedSession } from './attached-session.ts';
import type { Switcher, SwitcherOptions } from './switcher.ts';

export const loadSwitcher = loadOnce(() => import('./switcher.ts'));

/** How long keys wait for the list of sessions when the switcher opens. The detach key must work without a connection too. */
const LIST_WAIT_MS = 2000;

export class OtherSessions {
  private readonly live = new LiveSessions();
  private readonly firstList: Promise<unknown>;
  private readonly context: AttachContext;
  private readonly current: () => Session | undefined;

  constructor(context: AttachContext, attached: () => AttachedSession | undefined) {
    const current = () => attached()?.session;
    const { server, terminal, notices, shortcuts } = context;
    this.context = context;
    this.current = current;
    const watcher = new NeedsYouWatcher((sessions) => {
      const others = sessions.filter(({ id }) => id !== current()?.id);
      if (others.length === 0) return;
      terminal.draw(ringSequences(others));
      notices.showBriefly(`roam: ${describeCall(others)} · ${shortcuts.switch.label} switches`);
    });
    this.live.sessions.listen((sessions) => sessions && watcher.update(sessions));
    const report = () => attached()?.setListed(this.find(current()?.id));
    this.live.sessions.listen(report);
    this.live.connection.listen(report);
    this.firstList = new Promise((resolve) => this.live.sessions.listen(resolve));
    this.live.follow(server.transport);
  }

  /** Returns the session as the server lists it now, or nothing while the server is out of reach. */
  private find(id: string | undefined): Session | undefined {
    const { connection, sessions } = this.live;
    return connection.get().state === 'live' ? sessions.get()?.find((session) => session.id === id) : undefined;
  }

  /** `visited` are the sessions that this terminal has shown, the most recent first. */
  async openSwitcher(visited: string[], onChoice: SwitcherOptions['onChoice']): Promise<Switcher> {
    const { server, display, shortcuts, readOnly } = this.context;
    const [{ Switcher }] = await Promise.all([loadSwitcher(), Promise.race([this.firstList, delay(LIST_WAIT_MS)])]);
    return new Switcher({
      display,
      shortcuts,
      onChoice,
      sessions: this.live.sessions,
      hasMachines: this.live.hasMachines,
      recent: [...new Set([...visited, ...recentSessions(server.home)])],
      currentId: this.current()?.id,
      enclosingId: process.env[SESSION_VARIABLE],
      startShell: readOnly ? undefined : (session) => this.startShell(session),
    });
  }

  /** Starts a shell in a session's folder, or else in the folder where `roam attach` runs. */
  private async startShell(beside: Session | undefined): Promise<Session> {
    const { server, terminal } = this.context;
    const { palette, size } = terminal;
    const body = { env: environmentToSend(server), umask: currentUmask(), size: clampSize(size), palette };
    const shell = await (beside
      ? server.api('POST /sessions/:id/shell', { params: { id: beside.id }, body })
      : server.api('POST /sessions', { body: { ...body, cwd: server.login ? undefined : absoluteFolder() } }));
    this.live.add(shell);
    return shell;
  }
}
