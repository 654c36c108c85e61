import { type Command, Option } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function screenCommand(program: Command): void {
  addJsonCommand(program, 'screen <id>', "print a session's screen")
    .option('--ansi', 'keep colours and dim text')
    .addOption(new Option('--dim', 'put dim text, such as a placeholder, between <dim> and </dim>').conflicts('ansi'))
    .action(async (id: string, flags: JsonFlag & { ansi?: boolean; dim?: boolean }) => {
      const screen = await connect().api('GET /sessions/:id/screen', {
        params: { id },
        query: { ansi: flags.ansi, dim: flags.dim },
      });
      if (flags.json) return printResult(flags, screen);
      const used = screen.lines.slice(0, screen.lines.findLastIndex((line) => line !== '') + 1);
      process.stdout.write(used.map((line) => `${line}\n`).join(''));
    });
}
