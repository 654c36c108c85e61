import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';

const setPinned = (pinned: boolean) => async (id: string, flags: JsonFlag) => {
  const session = await connect().api('PATCH /sessions/:id', { params: { id }, body: { pinned } });
  report(flags, session, `"${session.name}" is ${pinned ? 'pinned' : 'not pinned'}.`);
};

export function pinCommands(program: Command): void {
  jsonCommand(program, 'pin <id>', 'keep an agent from being stopped while idle').action(setPinned(true));
  jsonCommand(program, 'unpin <id>', 'undo a pin').action(setPinned(false));
}
