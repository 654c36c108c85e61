import type { Changes, Scope } from '@roam/protocol/repos';
import { leftOutText } from '@roam/protocol/turn-text';
import { countsText, pluralize } from '@roam/protocol/work-text';
import { type Command, Option } from 'commander';
import { parseTurn } from '../arguments/turn.ts';
import { page } from '../output/pager.ts';
import { colourPatch } from '../output/patch-colours.ts';
import { addJsonCommand, type JsonFlag, printResult, printStream, warn } from '../output/print.ts';
import { connect, type Server } from '../server/connect.ts';

interface Flags extends JsonFlag {
  stat?: boolean;
  binary?: boolean;
  pager: boolean;
  turn?: number;
  new?: boolean;
  against?: string;
}

async function summaryLines({ files, commits, counts, leftOut }: Changes): Promise<string[]> {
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
    `${countsText(counts)}; ${pluralize(counts.commits, 'commit')}${leftOut ? '' : `, ${pluralize(counts.uncommitted, 'file')} uncommitted`}`,
    ...(leftOut?.length ? [leftOutText(leftOut)] : []),
  ];
}

/** At the first look, everything is new. */
async function scopeOf(api: Server['api'], id: string, { turn, against, ...flags }: Flags): Promise<Scope> {
  if (!flags.new) return { turn, against };
  const { since } = await api('POST /sessions/:id/look', { params: { id }, mayTakeLong: true });
  return { since: since?.checkpoint };
}

export function diffCommand(program: Command): void {
  addJsonCommand(program, 'diff <id> [path...]', "show a worktree's changes against its base, committed or not")
    .addOption(
      new Option('--turn <number>', 'show only what this turn changed')
        .argParser(parseTurn)
        .conflicts(['new', 'against']),
    )
    .addOption(
      new Option('--new', 'show only what has changed since you last looked, with this flag or in a review').conflicts(
        'against',
      ),
    )
    .option('--against <id>', "show how the files differ from another session's")
    .option('--stat', 'list the commits and files instead of the patch, as --json does')
    .option('--binary', 'include the contents of binary files, for `git apply`')
    .option('--no-pager', 'do not use a pager')
    .action(async (id: string, path: string[], flags: Flags) => {
      const { api } = connect();
      const request = { params: { id }, mayTakeLong: true };
      const query = { path, ...(await scopeOf(api, id, flags)) };
      if (flags.json || flags.stat) {
        const changes = await api('GET /sessions/:id/changes', { ...request, query });
        return printResult(flags, changes, ...(flags.json ? [] : await summaryLines(changes)));
      }

      let isEmpty = true;
      const chunks = await api('GET /sessions/:id/diff', { ...request, query: { ...query, binary: flags.binary } });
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
