import { useBackend } from '@roam/dashboard/backend';
import type { Notices } from '@roam/dashboard/use-notice';
import type { Session } from '@roam/protocol/schemas';
import { clampSize } from '@roam/protocol/terminal';
import { useTty } from './ui/context.ts';

/**
 * Attaches by running `roam attach` as a child process, which undoes whatever the session does to the terminal when it
 * exits.
 */
export function useAttach({ show, attempt }: Notices) {
  const { api, live, env } = useBackend();
  const { screen } = useTty();

  async function attach({ id }: Session): Promise<void> {
    if (!screen.isShown) return;
    const ended = await attempt(
      screen.runInTerminal([process.execPath, process.argv[1] ?? '', 'attach', '--recap', id], true),
    );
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

  async function openShell({ id }: Session): Promise<void> {
    const shell = await api('POST /sessions/:id/shell', {
      params: { id },
      body: { env, size: clampSize(screen.size.value) },
    });
    live.add(shell);
    await attach(shell);
  }

  return { attach, respawn, openShell: (session: Session) => attempt(openShell(session)) };
}
