import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function interruptCommand(program: Command): void {
  jsonCommand(program, 'interrupt <id>', "end an agent's present turn").action(async (id: string, flags: JsonFlag) => {
    const session = await connect().api('POST /sessions/:id/interrupt', { params: { id } });
    report(flags, session, `"${session.name}" is ${session.state}.`);
  });
}
