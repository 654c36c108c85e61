import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { BackupSummary } from '@roam/home/admin';
import { findHome } from '@roam/home/home';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { withAdmin } from '../server/admin.ts';
import { refuseAgents } from '../server/identity.ts';
import { warnIfLoggedInElsewhere } from '../server/local.ts';

const STDIO_ARGUMENT = '-';
const PARTIAL_SUFFIX = '.roam-partial';

const describeContents = ({ sessions, files }: BackupSummary) =>
  `${sessions} session${sessions === 1 ? '' : 's'}, in ${files} files`;
const defaultName = () => `roam-${new Date().toISOString().slice(0, 19).replace(/[-:]/g, '')}Z.tar.gz`;

const openFile = (path: string, flags: 'r' | 'wx') =>
  open(path, flags, 0o600).catch((error) => {
    throw new RoamError('bad-request', `${errorMessage(error)}.`, 'Give another path.');
  });

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** Deletes the unfinished backups of commands that are no longer running, which a power cut can leave behind. */
function deleteAbandonedBackups(folder: string): void {
  try {
    for (const name of readdirSync(folder).filter((name) => name.endsWith(PARTIAL_SUFFIX)))
      if (hasEnded(Number(name.split('.').at(-2)))) rmSync(join(folder, name));
  } catch {
    // If the folder cannot be read, opening the backup file will report the reason.
  }
}

/** Writes to a temporary name and then renames, so that a file with the final name is always a complete backup. */
async function backUpTo(path: string, withWork: boolean): Promise<BackupSummary> {
  if (existsSync(path))
    throw new RoamError('name-taken', `${path} already exists.`, 'Give a new name, or delete it first.');
  deleteAbandonedBackups(dirname(path));
  const partial = `${path}.${process.pid}${PARTIAL_SUFFIX}`;
  return withAdmin(({ backUp, withTemporary }) =>
    withTemporary(partial, async () => {
      const file = await openFile(partial, 'wx');
      const made = await backUp(findHome(), file.createWriteStream({ flush: true }), { withWork });
      await rename(partial, path);
      return made;
    }),
  );
}

export function backupCommands(program: Command): void {
  addJsonCommand(
    program,
    'backup [file]',
    'write everything that roam has stored to a .tar.gz file, or to standard output with -',
  )
    .option('--no-work', 'leave out repositories, worktrees and the trash')
    .action(async (name: string | undefined, flags: JsonFlag & { work: boolean }, command: Command) => {
      const home = findHome();
      refuseAgents(home, 'Make a backup');
      warnIfLoggedInElsewhere(home);
      if (name !== STDIO_ARGUMENT) {
        const path = resolve(
          name ?? '',
          statSync(name ?? '.', { throwIfNoEntry: false })?.isDirectory() ? defaultName() : '',
        );
        const made = await backUpTo(path, flags.work);
        const done = `Wrote ${describeContents(made)}, to ${path}. It holds keys and environments, so keep it private.`;
        return printResult(flags, { path, ...made }, done, ...made.notes);
      }
      if (flags.json || process.stdout.isTTY) command.error('error: with -, redirect the output, and leave out --json');
      const { notes } = await withAdmin(({ backUp }) => backUp(home, process.stdout, { withWork: flags.work }));
      for (const note of notes) warn(note);
    });

  addJsonCommand(
    program,
    'restore <file>',
    'restore a backup from a file, or from standard input with -; the server must be down',
  )
    .option('--force', 'restore even if this home has sessions; they are moved aside, and none may be running')
    .action(async (name: string, { force = false, ...flags }: JsonFlag & { force?: boolean }) => {
      const home = findHome();
      refuseAgents(home, 'Restore a backup');
      const from = name === STDIO_ARGUMENT ? process.stdin : (await openFile(name, 'r')).createReadStream();
      const restored = await withAdmin(({ restore }) => restore(home, from, { force }));
      const next = restored.resumes ? ' At `roam up`, the agents that were running resume.' : '';
      const done = `Restored ${describeContents(restored)}, from ${restored.createdAt}.${next}`;
      printResult(flags, restored, done, ...restored.notes);
    });
}
