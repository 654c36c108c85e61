import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function renameCommand(program: Command): void {
  addJsonCommand(program, 'rename <id> <name>', 'rename a session').action(
    async (id: string, name: string, flags: JsonFlag) => {
      const session = await connect().api('PATCH /sessions/:id', { params: { id }, body: { name } });
      printResult(flags, session, `Renamed "${id}" to "${session.name}".`);
    },
  );
}
