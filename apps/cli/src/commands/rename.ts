import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function renameCommand(program: Command): void {
  jsonCommand(program, 'rename <id> <name>', 'give a session another name').action(
    async (id: string, name: string, flags: JsonFlag) => {
      const session = await connect().api('PATCH /sessions/:id', { params: { id }, body: { name } });
      report(flags, session, `${session.id} is now "${session.name}".`);
    },
  );
}
