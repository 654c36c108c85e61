import type { Changes } from '@roam/protocol/repos';
import { countsText, pluralize } from '@roam/protocol/work-text';
import type { Command } from 'commander';
import { page } from '../output/pager.ts';
import { colourPatch } from '../output/patch-colours.ts';
import { addJsonCommand, type JsonFlag, printResult, printStream, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  stat?: boolean;
  binary?: boolean;
  pager: boolean;
}

async function summaryLines({ files, commits, counts }: Changes): Promise<string[]> {
  const { formatTable } = await import('../output/table.ts');
  const rows = files.map(({ status, binary, insertions, deletions, from, path }) => [
    status,
    binary ? 'binary' : `+${insertions} -${deletions}`,
    from ? `${from} → ${path}` : path,
  ]);
  const unlisted = counts.files - files.length;
  return [
    ...commits.map(({ id, subject }) => `${id.slice(0, 8)} ${subject}`).concat(commits.length > 0 ? [''] : []),
    ...formatTable(rows),
    ...(unlisted > 0 ? [`… and ${unlisted} more`] : []),
    `${countsText(counts)}; ${pluralize(counts.commits, 'commit')}, ${pluralize(counts.uncommitted, 'file')} uncommitted`,
  ];
}

export function diffCommand(program: Command): void {
  addJsonCommand(program, 'diff <id> [path...]', "show a worktree's changes against its base, committed or not")
    .option('--stat', 'list the commits and files instead of the patch, as --json does')
    .option('--binary', 'include the contents of binary files, for `git apply`')
    .option('--no-pager', 'do not use a pager')
    .action(async (id: string, path: string[], flags: Flags) => {
      const { api } = connect();
      const request = { params: { id }, mayTakeLong: true };
      if (flags.json || flags.stat) {
        const changes = await api('GET /sessions/:id/changes', { ...request, query: { path } });
        return printResult(flags, changes, ...(flags.json ? [] : await summaryLines(changes)));
      }

      let isEmpty = true;
      const chunks = await api('GET /sessions/:id/diff', { ...request, query: { path, binary: flags.binary } });
      const patch = (async function* () {
        for await (const chunk of chunks) {
          isEmpty = false;
          yield chunk;
        }
      })();
      const { stdout } = process;
      if (stdout.isTTY && flags.pager) await page(colourPatch(patch, stdout.hasColors()));
      else await printStream(stdout.isTTY ? colourPatch(patch, stdout.hasColors()) : patch);
      if (isEmpty)
        warn(path.length > 0 ? "No changes there. Paths are relative to the worktree's root." : 'No changes.');
    });
}
