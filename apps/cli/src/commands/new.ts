import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { expandTilde } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { MAX_COLS, MAX_ROWS, MIN_COLS, MIN_ROWS } from '@roam/protocol/limits';
import type { NewSession } from '@roam/protocol/schemas';
import { clampSize, isValidSize, type Size } from '@roam/protocol/terminal';
import { type Command, InvalidArgumentError } from 'commander';
import { attach } from '../attach/attach.ts';
import { type JsonFlag, jsonCommand, report, warn } from '../print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  detach?: boolean;
  name?: string;
  cwd?: string;
  group?: string;
  size?: Size;
}

function parseSize(text: string): Size {
  const [, cols, rows] = /^(\d+)x(\d+)$/i.exec(text) ?? [];
  if (!cols) throw new InvalidArgumentError('Give columns and rows, such as 120x40.');
  const size = { cols: Number(cols), rows: Number(rows) };
  if (isValidSize(size)) return size;
  throw new InvalidArgumentError(`Sizes run from ${MIN_COLS}x${MIN_ROWS} to ${MAX_COLS}x${MAX_ROWS}.`);
}

function absoluteFolder(folder = '.'): string {
  try {
    return resolve(expandTilde(folder, homedir()));
  } catch {
    throw new RoamError('missing-folder', 'The current folder no longer exists.', 'Go to another, or give --cwd.');
  }
}

export function newCommand(program: Command): void {
  jsonCommand(program, 'new [command...]', 'run a command, or your login shell, in a new session')
    .usage('[options] [-- command...]')
    .option('-d, --detach', 'print its id and do not attach')
    .option('--name <name>', "what to call it (the program's name by default)")
    .option('--cwd <folder>', 'where to run it (here by default)')
    .option('--group <group>', 'a group to put it in')
    .option('--size <size>', 'its size until someone attaches, such as 120x40', parseSize)
    .passThroughOptions()
    .action(async (command: string[], flags: Flags) => {
      const server = connect();
      const { name, group, size } = flags;
      // This machine's folders and variables mean nothing to a remote server.
      const place = server.login
        ? { cwd: flags.cwd }
        : { cwd: absoluteFolder(flags.cwd), env: process.env as Record<string, string> };
      const body: NewSession = { command: command.length > 0 ? command : undefined, name, group, size, ...place };

      const wantsTerminal = !flags.detach && !flags.json;
      if (wantsTerminal && process.stdin.isTTY && process.stdout.isTTY) {
        await attach(server, async (terminal) => {
          // Programs ask for the background colour as they start.
          await terminal.answered;
          return server.api('POST /sessions', {
            body: { ...body, size: clampSize(terminal.size), palette: terminal.palette },
          });
        });
      }
      const session = await server.api('POST /sessions', { body });
      report(flags, session, session.id);
      if (wantsTerminal) warn('There is no terminal here to attach, so the session runs in the background.');
    });
}
