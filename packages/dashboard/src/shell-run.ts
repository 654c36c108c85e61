import type { Api } from '@roam/client/api';
import type { Session } from '@roam/protocol/schemas';
import { atom } from 'nanostores';

export interface ShellRun {
  line: string;
  /** The session that it runs as. */
  name: string;
  output: string;
  /** Nothing while it runs. */
  exitCode?: number | null;
}

/** The last `!` command of each session. */
export const shellRuns = atom<Record<string, ShellRun | undefined>>({});

const MAX_OUTPUT_LENGTH = 50_000;
const SIZE = { cols: 100, rows: 24 };

/** Nobody is there to leave a pager. */
const UNPAGED = ['sh', '-c', `PAGER=cat GIT_PAGER=cat exec "\${SHELL:-sh}" -c "$1"`, 'sh'];

/** As it was typed in a peek, if this command came from there. */
export const typedLineOf = (command: string[]) => (command[2] === UNPAGED[2] ? `!${command.at(-1)}` : undefined);

/** A line runs as a session of its own: so it goes on if the dashboard closes, and can be attached to or stopped. */
export const shellRequest = (line: string) => ({ command: [...UNPAGED, line], size: SIZE });

/** Shows the output of a line that was typed in the box of session `id`. Once its end has been read, `shell` is removed. */
export function followShell(
  api: Api,
  { id, line, shell }: { id: string; line: string; shell: Session },
  onFailure: (error: unknown) => void,
): void {
  const params = { id: shell.id };
  let run: ShellRun = { line, name: shell.name, output: '' };
  shellRuns.set({ ...shellRuns.get(), [id]: run });
  const show = (change: Partial<ShellRun>) => {
    if (shellRuns.get()[id] !== run) return false;
    run = { ...run, ...change };
    shellRuns.set({ ...shellRuns.get(), [id]: run });
    return true;
  };

  const follow = async () => {
    let isWhole = true;
    for await (const { text } of await api('GET /sessions/:id/lines', { params, query: { follow: true } })) {
      isWhole &&= run.output.length + text.length <= MAX_OUTPUT_LENGTH;
      if (!show({ output: (run.output + text).slice(-MAX_OUTPUT_LENGTH) })) return;
    }
    const { exitCode, clients } = await api('GET /sessions/:id', { params });
    if (show({ exitCode }) && isWhole && clients === 0)
      await api('DELETE /sessions/:id', { params, query: { keepWorktree: true } });
  };
  follow().catch(onFailure);
}

export function forgetShellRun(id: string): void {
  if (shellRuns.get()[id]) shellRuns.set({ ...shellRuns.get(), [id]: undefined });
}
