import { MIB } from '@roam/protocol/limits';
import { cleanUpLines } from '@roam/protocol/work-view';
import type { Command } from 'commander';
import { parseCount } from '../arguments/count.ts';
import { checkDuration } from '../arguments/duration.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  olderThan?: string;
  maxSizeMb?: number;
  dryRun?: boolean;
}

export function pruneCommand(program: Command): void {
  jsonCommand(program, 'prune', 'remove old ended sessions, as `rm` would; with no flags, by [prune] in the settings')
    .option('--older-than <time>', 'those that ended this long ago, such as 30d', checkDuration)
    .option('--max-size-mb <number>', "the oldest, until all sessions' files take no more than this", parseCount)
    .option('-n, --dry-run', 'only say what would go')
    .action(async ({ olderThan, maxSizeMb, dryRun, ...flags }: Flags) => {
      const pruned = await connect().api('POST /prune', { body: { olderThan, maxSizeMb, dryRun }, isPatient: true });
      const lines = [
        ...pruned.removed.flatMap(({ name, bytes, cleanUp }) => [
          `${dryRun ? 'Would remove' : 'Removed'} "${name}" (${(bytes / MIB).toFixed(1)} MB).`,
          ...(cleanUp ? cleanUpLines(cleanUp) : []),
        ]),
        ...pruned.kept.map(({ name, reason }) => `Kept "${name}". ${reason}`),
        ...(pruned.overSize ? [pruned.overSize] : []),
      ];
      report(flags, pruned, ...(lines.length > 0 ? lines : ['No ended session is past that.']));
    });
}
