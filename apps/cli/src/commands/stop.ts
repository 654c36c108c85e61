import { describeEnd } from '@roam/protocol/session-view';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function stopCommand(program: Command): void {
  jsonCommand(program, 'stop <id>', "end a session's whole process tree, and keep its history")
    .alias('kill')
    .action(async (id: string, flags: JsonFlag) => {
      const session = await connect().api('POST /sessions/:id/stop', { params: { id } });
      report(flags, session, `"${session.name}" ${describeEnd(session)}.`);
    });
}
