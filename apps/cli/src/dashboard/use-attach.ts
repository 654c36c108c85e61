import { useBackend } from '@roam/dashboard/backend';
import type { List } from '@roam/dashboard/use-list';
import type { Notices } from '@roam/dashboard/use-notice';
import { currentUmask } from '@roam/home/umask';
import type { Session } from '@roam/protocol/schemas';
import { clampSize } from '@roam/protocol/terminal';
import { useTty } from './ui/context.ts';

/**
 * Attaches by running `roam attach` as a child process, which undoes whatever the session does to the terminal when it
 * exits.
 */
export function useAttach({ show, attempt }: Notices, list: List) {
  const { api, live, env } = useBackend();
  const { screen, cwd } = useTty();

  async function attach({ id }: Session): Promise<void> {
    if (!screen.isShown.get()) return;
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

  /** Opens a shell in a session's folder, or else in the dashboard's own. */
  async function openShell(beside?: Session): Promise<void> {
    const body = { env, size: clampSize(screen.size.value) };
    const shell = await attempt(
      beside
        ? api('POST /sessions/:id/shell', { params: { id: beside.id }, body })
        : api('POST /sessions', { body: { ...body, cwd, umask: currentUmask() } }),
    );
    if (!shell) return;
    live.add(shell);
    if (!beside) list.selectUnlessPeeking(shell.id);
    await attach(shell);
  }

  return { attach, respawn, openShell };
}
