import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { connect } from '../server/connect.ts';

export function screenCommand(program: Command): void {
  jsonCommand(program, 'screen <id>', "print a session's screen")
    .option('--ansi', 'keep colours and dim text')
    .action(async (id: string, flags: JsonFlag & { ansi?: boolean }) => {
      const screen = await connect().api('GET /sessions/:id/screen', {
        params: { id },
        query: { ansi: flags.ansi },
      });
      if (flags.json) return report(flags, screen);
      const used = screen.lines.slice(0, screen.lines.findLastIndex((line) => line !== '') + 1);
      process.stdout.write(used.map((line) => `${line}\n`).join(''));
    });
}
