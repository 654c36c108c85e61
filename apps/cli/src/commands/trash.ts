import { formatAge } from '@roam/protocol/session-text';
import type { TrashEntry } from '@roam/protocol/trash';
import { daysLeftText, droppedLine, fileSetText, pathsText, restoredLine, sizeText } from '@roam/protocol/work-text';
import type { Command } from 'commander';
import { absoluteFolder } from '../arguments/folder.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { environmentToSend } from '../server/environment.ts';

const HEADINGS = ['NAME', 'REPO', 'REMOVED', 'KEPT FOR', 'FILES', 'SIZE', 'HAS'];

async function listLines(entries: TrashEntry[]): Promise<string[]> {
  if (entries.length === 0) return ['The trash is empty. It keeps the ignored files of removed worktrees.'];
  const { formatTable } = await import('../output/table.ts');
  const now = Date.now();
  const rows = entries.map((entry) => [
    entry.name,
    entry.repo,
    formatAge(entry.removedAt, now),
    daysLeftText(entry, now),
    `${entry.files}`,
    sizeText(entry.bytes),
    pathsText(entry),
  ]);
  const drops = entries.flatMap(({ name, dropped }) => (dropped ? droppedLine(name, dropped) : []));
  return [...formatTable([HEADINGS, ...rows]), ...drops];
}

export function trashCommand(program: Command): void {
  const trash = addJsonCommand(program, 'trash', 'list the ignored files kept from removed worktrees').action(
    async (flags: JsonFlag) => {
      const entries = await connect().api('GET /trash');
      printResult(flags, entries, ...(await listLines(entries)));
    },
  );

  addJsonCommand(
    trash,
    'restore <entry>',
    "restore an entry's files; a file whose path is already taken stays in the trash",
  )
    .option('--to <folder>', 'the folder to restore into (where the worktree was, by default)')
    .action(async (name: string, { to }: { to?: string }, command: Command) => {
      const server = connect();
      const env = environmentToSend(server);
      // A remote server knows nothing of this machine's current folder, so it gets the path as it was typed.
      const body = { to: to && !server.login ? absoluteFolder(to) : to, env };
      const restored = await server.api('POST /trash/:name/restore', { params: { name }, body, mayTakeLong: true });
      printResult(command.optsWithGlobals(), restored, restoredLine(restored));
    });

  addJsonCommand(trash, 'empty [entry]', 'permanently delete everything in the trash, or one entry').action(
    async (name: string | undefined, _, command: Command) => {
      const { api } = connect();
      const deleted = await (name === undefined
        ? api('DELETE /trash', { mayTakeLong: true })
        : api('DELETE /trash/:name', { params: { name }, mayTakeLong: true }));
      const lines = deleted.map((entry) => `Deleted "${entry.name}" (${fileSetText(entry)}).`);
      printResult(command.optsWithGlobals(), deleted, ...(lines.length > 0 ? lines : ['The trash is empty already.']));
    },
  );
}
