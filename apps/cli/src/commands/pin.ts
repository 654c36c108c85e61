import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';

const setPinned = (pinned: boolean) => async (id: string, flags: JsonFlag) => {
  const session = await connect().api('PATCH /sessions/:id', { params: { id }, body: { pinned } });
  printResult(flags, session, `"${session.name}" is ${pinned ? 'pinned' : 'not pinned'}.`);
};

export function pinCommands(program: Command): void {
  addJsonCommand(program, 'pin <id>', 'keep an agent from being stopped while idle').action(setPinned(true));
  addJsonCommand(program, 'unpin <id>', 'let an agent be stopped while idle again').action(setPinned(false));
}
