// The flags that `new` and `run` share, and how both start a session.

import { ownUmask } from '@roam/home/umask';
import { MAX_COLS, MAX_ROWS, MIN_COLS, MIN_ROWS } from '@roam/protocol/limits';
import type { NewSession, Session } from '@roam/protocol/schemas';
import { clampSize, isValidSize, type Size } from '@roam/protocol/terminal';
import { type Command, InvalidArgumentError } from 'commander';
import { absoluteFolder } from '../../arguments/folder.ts';
import { attach } from '../../attach/attach.ts';
import { type JsonFlag, report, warn } from '../../output/print.ts';
import { connect, type Server } from '../../server/connect.ts';
import { ownEnvironment } from '../../server/environment.ts';
import { avoidServersNiceness } from '../../server/launcher.ts';

export interface PlaceFlags extends JsonFlag {
  name?: string;
  cwd?: string;
  /** With this, `cwd` is within that repository. */
  repo?: string;
  group?: string;
  size?: Size;
}

type Place = Omit<NewSession, 'command' | 'shellLine'>;

function parseSize(text: string): Size {
  const [, cols, rows] = /^(\d+)x(\d+)$/i.exec(text) ?? [];
  if (!cols) throw new InvalidArgumentError('Give columns and rows, such as 120x40.');
  const size = { cols: Number(cols), rows: Number(rows) };
  if (isValidSize(size)) return size;
  throw new InvalidArgumentError(`Sizes run from ${MIN_COLS}x${MIN_ROWS} to ${MAX_COLS}x${MAX_ROWS}.`);
}

export function withPlaceFlags(command: Command, defaultName: string): Command {
  return command
    .option('--name <name>', `what to call it (${defaultName} by default)`)
    .option('--cwd <folder>', 'where to run it (here by default)')
    .option('--group <group>', 'a group to put it in')
    .option('--size <size>', 'its size until someone attaches, such as 120x40', parseSize);
}

/** Starts a session here. It is attached if that is wanted and possible, and otherwise its id is printed. */
export async function startHere(
  flags: PlaceFlags,
  attaches: boolean,
  start: (api: Server['api'], place: Place) => Promise<Session>,
): Promise<Session> {
  const server = connect();
  const { name, group, size } = flags;
  // This machine's folders mean nothing to a remote server.
  const cwd = server.login || flags.repo !== undefined ? flags.cwd : absoluteFolder(flags.cwd);
  const place = { name, group, size, cwd, env: ownEnvironment(server), umask: ownUmask() };
  await avoidServersNiceness(server);

  const wantsTerminal = attaches && !flags.json;
  if (wantsTerminal && process.stdin.isTTY && process.stdout.isTTY) {
    await attach(server, async (terminal) => {
      // Programs ask for the background colour as they start.
      await terminal.answered;
      return start(server.api, { ...place, size: clampSize(terminal.size), palette: terminal.palette });
    });
  }
  const session = await start(server.api, place);
  report(flags, session, session.id);
  if (wantsTerminal) warn('There is no terminal here to attach, so the session runs in the background.');
  return session;
}
