import { useBackend } from '@roam/dashboard/backend';
import type { List } from '@roam/dashboard/use-list';
import type { Notices } from '@roam/dashboard/use-notice';
import { currentUmask } from '@roam/home/umask';
import type { NewSession, Session } from '@roam/protocol/schemas';
import { clampSize } from '@roam/protocol/terminal';
import { useRef } from 'react';
import { useTty } from './ui/context.ts';

/** The messages that `roam attach` sends to the dashboard. */
interface AttachReport {
  /** The session that it now shows. The user can switch to another session while attached. */
  attached?: string;
  /** How much history it has put in the terminal's scrollback, so that the next attach does not repeat that. */
  printed?: object;
}

/**
 * Attaches by running `roam attach` as a child process, which undoes whatever the session does to the terminal when it
 * exits.
 */
export function useAttach({ show, attempt }: Notices, list: List) {
  const { api, live, env } = useBackend();
  const { screen, cwd } = useTty();
  const isAttached = useRef(false);
  const printed = useRef({});

  async function attach({ id }: Session): Promise<void> {
    if (!screen.isShown.get()) return;
    let lastId = id;
    const onMessage = (message: unknown) => {
      const report = message as AttachReport;
      lastId = report.attached ?? lastId;
      printed.current = report.printed ?? printed.current;
    };
    isAttached.current = true;
    const args = ['attach', '--recap', '--printed', JSON.stringify(printed.current), id];
    const ended = await attempt(screen.runInTerminal([process.execPath, process.argv[1] ?? '', ...args], onMessage));
    isAttached.current = false;
    if (lastId !== id) list.select(lastId);
    const [cause, ...rest] =
      ended?.errors
        .trim()
        .replace(/^roam: /, '')
        .split(/\n\s*/) ?? [];
    if (cause) show({ error: new Error(cause), lines: rest });
  }

  async function respawn({ id }: Session): Promise<void> {
    const session = await attempt(api('POST /sessions/:id/respawn', { params: { id }, query: {}, mayTakeLong: true }));
    if (session) await attach(session);
  }

  const launchFields = () => ({ env, umask: currentUmask(), size: clampSize(screen.size.value) });

  /** Starts a session, by default a shell in the dashboard's folder. Resolves as the attach to it begins. */
  async function startSession(fields: NewSession = {}): Promise<Session> {
    const session = await api('POST /sessions', { body: { ...launchFields(), ...fields, cwd: fields.cwd ?? cwd } });
    live.add(session);
    list.selectUnlessPeeking(session.id);
    void attach(session);
    return session;
  }

  async function startShellBeside({ id }: Session): Promise<Session> {
    const shell = await api('POST /sessions/:id/shell', { params: { id }, body: launchFields() });
    live.add(shell);
    void attach(shell);
    return shell;
  }

  /** Opens a shell in a session's folder, or else in the dashboard's own. */
  const openShell = (beside?: Session) => attempt(beside ? startShellBeside(beside) : startSession());

  return { attach, respawn, startSession, openShell, isAttached };
}
