import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function interruptCommand(program: Command): void {
  addJsonCommand(program, 'interrupt <id>', "interrupt an agent's current turn").action(
    async (id: string, flags: JsonFlag) => {
      const session = await connect().api('POST /sessions/:id/interrupt', { params: { id } });
      printResult(flags, session, `"${session.name}" is ${session.state}.`);
    },
  );
}
