import { MIB } from '@roam/protocol/limits';
import { cleanUpLines } from '@roam/protocol/work-text';
import type { Command } from 'commander';
import { parseCount } from '../arguments/count.ts';
import { checkDuration } from '../arguments/duration.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { type OnFlag, onOption } from './shared/on-flag.ts';

interface Flags extends JsonFlag, OnFlag {
  olderThan?: string;
  maxSizeMb?: number;
  archived?: boolean;
  dryRun?: boolean;
}

export function pruneCommand(program: Command): void {
  addJsonCommand(
    program,
    'prune',
    'remove old ended sessions, as `rm` would; without flags, uses [prune] in config.toml',
  )
    .option('--older-than <time>', 'remove the sessions that ended at least this long ago, such as 30d', checkDuration)
    .option(
      '--max-size-mb <number>',
      'remove the oldest sessions until the files of all sessions fit in this size',
      parseCount,
    )
    .option('--archived', 'prune the archived sessions, which are otherwise left alone, and no others')
    .option('-n, --dry-run', 'only list what would be removed')
    .addOption(onOption())
    .action(async ({ olderThan, maxSizeMb, archived, dryRun, on, ...flags }: Flags) => {
      const pruned = await connect().api('POST /prune', {
        body: { olderThan, maxSizeMb, archived, dryRun, on },
        mayTakeLong: true,
      });
      const lines = [
        ...pruned.removed.flatMap(({ name, bytes, cleanUp }) => [
          `${dryRun ? 'Would remove' : 'Removed'} "${name}" (${(bytes / MIB).toFixed(1)} MB).`,
          ...(cleanUp ? cleanUpLines(cleanUp) : []),
        ]),
        ...pruned.kept.map(({ name, reason }) => `Kept "${name}". ${reason}`),
        ...(pruned.overSize ? [pruned.overSize] : []),
      ];
      printResult(
        flags,
        pruned,
        ...(lines.length > 0 ? lines : ['No ended session is old enough or large enough to remove.']),
      );
    });
}
