// Runs a `!` line from a reply box as a shell command, and collects its output.

import type { Api } from '@roam/client/api';
import type { Session } from '@roam/protocol/schemas';
import { atom } from 'nanostores';

export interface ShellRun {
  line: string;
  /** The name of the session that runs the command. */
  name: string;
  output: string;
  /** Undefined while the command is running. */
  exitCode?: number | null;
}

/** The most recent `!` command of each session, by the session's id. */
export const shellRuns = atom<Record<string, ShellRun | undefined>>({});

const MAX_OUTPUT_LENGTH = 50_000;
const SIZE = { cols: 100, rows: 24 };

/** Runs a line in the user's shell with pagers turned off, because nobody would be there to quit a pager. */
const SHELL_WITHOUT_PAGER = ['sh', '-c', `PAGER=cat GIT_PAGER=cat exec "\${SHELL:-sh}" -c "$1"`, 'sh'];

/** If a session's command came from a `!` line in a reply box, returns the line as it was typed. */
export const typedShellLine = (command: string[]) =>
  command[2] === SHELL_WITHOUT_PAGER[2] ? `!${command.at(-1)}` : undefined;

/** A `!` line runs as its own session, so that it survives closing the dashboard, and can be attached to or stopped. */
export const shellRequest = (line: string) => ({ command: [...SHELL_WITHOUT_PAGER, line], size: SIZE });

/**
 * Streams the output of the session `shell` into `shellRuns`, under the `id` of the session in whose reply box the line
 * was typed. At the end `shell` is removed, unless its output was too long to show or someone is attached to it.
 */
export function followShell(
  api: Api,
  { id, line, shell }: { id: string; line: string; shell: Session },
  onError: (error: unknown) => void,
): void {
  const params = { id: shell.id };
  let run: ShellRun = { line, name: shell.name, output: '' };
  shellRuns.set({ ...shellRuns.get(), [id]: run });
  const update = (change: Partial<ShellRun>) => {
    if (shellRuns.get()[id] !== run) return false;
    run = { ...run, ...change };
    shellRuns.set({ ...shellRuns.get(), [id]: run });
    return true;
  };

  const follow = async () => {
    let isComplete = true;
    for await (const { text } of await api('GET /sessions/:id/lines', { params, query: { follow: true } })) {
      isComplete &&= run.output.length + text.length <= MAX_OUTPUT_LENGTH;
      if (!update({ output: (run.output + text).slice(-MAX_OUTPUT_LENGTH) })) return;
    }
    const { exitCode, clients } = await api('GET /sessions/:id', { params });
    if (update({ exitCode }) && isComplete && clients === 0)
      await api('DELETE /sessions/:id', { params, query: { keepWorktree: true } });
  };
  follow().catch(onError);
}

export function forgetShellRun(id: string): void {
  if (shellRuns.get()[id]) shellRuns.set({ ...shellRuns.get(), [id]: undefined });
}
