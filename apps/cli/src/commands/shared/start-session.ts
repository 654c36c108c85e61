// The flags and the steps that `roam new`, `roam run` and `roam shell` share to start a session.

import { currentUmask } from '@roam/home/umask';
import { MAX_COLS, MAX_ROWS, MIN_COLS, MIN_ROWS } from '@roam/protocol/limits';
import { hasOtherMachines, LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { NewSession, Session } from '@roam/protocol/schemas';
import { clampSize, isValidSize, type Size } from '@roam/protocol/terminal';
import { type Command, InvalidArgumentError } from 'commander';
import { absoluteFolder } from '../../arguments/folder.ts';
import { attach, loadWholeAttach } from '../../attach/attach.ts';
import { type JsonFlag, printResult, warn } from '../../output/print.ts';
import { connect, type Server } from '../../server/connect.ts';
import { environmentToSend } from '../../server/environment.ts';
import { ensureLauncherIfServerIsNiced } from '../../server/launcher.ts';

export interface SessionFlags extends JsonFlag {
  name?: string;
  cwd?: string;
  /** If this is set, `cwd` is relative to that repository. */
  repo?: string;
  group?: string;
  on?: string;
  size?: Size;
}

type SessionOptions = Omit<NewSession, 'command' | 'shellLine'>;

function parseSize(text: string): Size {
  const [, cols, rows] = /^(\d+)x(\d+)$/i.exec(text) ?? [];
  if (!cols) throw new InvalidArgumentError('Give columns and rows, such as 120x40.');
  const size = { cols: Number(cols), rows: Number(rows) };
  if (isValidSize(size)) return size;
  throw new InvalidArgumentError(`Sizes run from ${MIN_COLS}x${MIN_ROWS} to ${MAX_COLS}x${MAX_ROWS}.`);
}

export function addSessionFlags(command: Command, defaultName: string, orAuto = ''): Command {
  return command
    .option('--on <machine>', `the machine to run on${orAuto}; --cwd is then a folder there`)
    .option('--name <name>', `a name for the session (${defaultName} by default)`)
    .option('--cwd <folder>', 'the folder to run in (the current folder by default)')
    .option('--group <group>', 'the group to put the session in')
    .option('--size <size>', 'the terminal size until someone attaches, such as 120x40', parseSize);
}

/** This machine's folders mean nothing to another machine, which looks for the same repository instead. */
async function choosePlace(
  { login }: Server,
  { cwd, repo, on = LOCAL_MACHINE }: SessionFlags,
): Promise<Pick<NewSession, 'cwd' | 'from'>> {
  if (repo !== undefined) return { cwd };
  if (!login && on === LOCAL_MACHINE) return { cwd: absoluteFolder(cwd) };
  if (cwd !== undefined) return { cwd };
  const from = await (await import('../../server/caller-folder.ts')).describeCallerFolder(absoluteFolder());
  // After `roam login`, a session that is started outside any repository runs in the server's home folder.
  return from.checkout || on !== LOCAL_MACHINE ? { from } : {};
}

/**
 * Starts a session by calling `start`. Attaches to it if that is wanted and there is a terminal. Otherwise it prints the
 * session's id, unless the command is going to wait for a reply and print that.
 */
export async function startSession(
  flags: SessionFlags & { wait?: boolean },
  shouldAttach: boolean,
  start: (api: Server['api'], options: SessionOptions) => Promise<Session>,
): Promise<Session> {
  const server = connect();
  const { name, group, size, on } = flags;
  const place = await choosePlace(server, flags);
  const options = { name, group, size, on, ...place, env: environmentToSend(server), umask: currentUmask() };
  await ensureLauncherIfServerIsNiced(server);

  const wantsTerminal = shouldAttach && !flags.json;
  if (wantsTerminal && process.stdin.isTTY && process.stdout.isTTY) {
    await attach(server, async (terminal) => {
      // Wait for the terminal's colours, because programs query the background colour as they start.
      await terminal.ready;
      const starting = start(server.api, { ...options, size: clampSize(terminal.size), palette: terminal.palette });
      const [session] = await Promise.all([starting, loadWholeAttach()]);
      return session;
    });
  }
  const session = await start(server.api, options);
  if (!flags.wait) printResult(flags, session, session.id);
  const isElsewhere = server.login !== undefined || hasOtherMachines([session]);
  if (isElsewhere && flags.cwd === undefined && session.repo === null && session.cwd && !flags.json)
    warn(`It runs in ${session.cwd} on that machine. --cwd chooses another folder.`);
  if (wantsTerminal) warn('There is no terminal here to attach, so the session runs in the background.');
  return session;
}
