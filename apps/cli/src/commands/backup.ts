import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { findHome } from '@roam/home/home';
import type { Archived } from '@roam/home/upkeep';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report, warn } from '../output/print.ts';
import { withUpkeep } from '../server/admin.ts';
import { refuseAgents } from '../server/identity.ts';
import { noteLogin } from '../server/local.ts';

const STREAM = '-';
const PARTIAL = '.roam-partial';

const contents = ({ sessions, files }: Archived) =>
  `${sessions} session${sessions === 1 ? '' : 's'}, in ${files} files`;
const defaultName = () => `roam-${new Date().toISOString().slice(0, 19).replace(/[-:]/g, '')}Z.tar.gz`;

const openFile = (path: string, flags: 'r' | 'wx') =>
  open(path, flags, 0o600).catch((error) => {
    throw new RoamError('bad-request', `${messageOf(error)}.`, 'Give another path.');
  });

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** After a power cut, nothing was left to delete an unfinished backup. */
function deleteAbandonedParts(folder: string): void {
  try {
    for (const name of readdirSync(folder).filter((name) => name.endsWith(PARTIAL)))
      if (hasEnded(Number(name.split('.').at(-2)))) rmSync(join(folder, name));
  } catch {
    // If the folder is of no use, opening the file says why.
  }
}

/** A file under its final name is always a whole backup. */
async function backUpTo(path: string, withWork: boolean): Promise<Archived> {
  if (existsSync(path))
    throw new RoamError('name-taken', `${path} is there already.`, 'Give a new name, or delete it first.');
  deleteAbandonedParts(dirname(path));
  const partial = `${path}.${process.pid}${PARTIAL}`;
  return withUpkeep(({ backUp, withTemporary }) =>
    withTemporary(partial, async () => {
      const file = await openFile(partial, 'wx');
      const made = await backUp(findHome(), file.createWriteStream({ flush: true }), { withWork });
      await rename(partial, path);
      return made;
    }),
  );
}

export function backupCommands(program: Command): void {
  jsonCommand(program, 'backup [file]', 'write all that roam has stored to a .tar.gz, or with - to standard output')
    .option('--no-work', 'leave out repositories, worktrees and the trash')
    .action(async (name: string | undefined, flags: JsonFlag & { work: boolean }, command: Command) => {
      const home = findHome();
      refuseAgents(home, 'Make a backup');
      noteLogin(home);
      if (name !== STREAM) {
        const path = resolve(
          name ?? '',
          statSync(name ?? '.', { throwIfNoEntry: false })?.isDirectory() ? defaultName() : '',
        );
        const made = await backUpTo(path, flags.work);
        const done = `Wrote ${contents(made)}, to ${path}. It holds keys and environments, so keep it private.`;
        return report(flags, { path, ...made }, done, ...made.notes);
      }
      if (flags.json || process.stdout.isTTY) command.error('error: with -, redirect the output, and leave out --json');
      const { notes } = await withUpkeep(({ backUp }) => backUp(home, process.stdout, { withWork: flags.work }));
      for (const note of notes) warn(note);
    });

  jsonCommand(
    program,
    'restore <file>',
    'put a backup in place, from a file or with - from standard input; the server must be down',
  )
    .option('--force', 'even if there are sessions here, which are then moved aside unless they are running')
    .action(async (name: string, { force = false, ...flags }: JsonFlag & { force?: boolean }) => {
      const home = findHome();
      refuseAgents(home, 'Restore a backup');
      const from = name === STREAM ? process.stdin : (await openFile(name, 'r')).createReadStream();
      const restored = await withUpkeep(({ restore }) => restore(home, from, { force }));
      const next = restored.resumes ? ' At `roam up`, the agents that were running resume.' : '';
      const done = `Restored ${contents(restored)}, from ${restored.createdAt}.${next}`;
      report(flags, restored, done, ...restored.notes);
    });
}
