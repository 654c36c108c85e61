import { describeEnd } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function stopCommand(program: Command): void {
  addJsonCommand(program, 'stop <id>', 'stop a session and every process that it started; its history is kept')
    .alias('kill')
    .action(async (id: string, flags: JsonFlag) => {
      const session = await connect().api('POST /sessions/:id/stop', { params: { id } });
      printResult(flags, session, `"${session.name}" ${describeEnd(session)}.`);
    });
}
