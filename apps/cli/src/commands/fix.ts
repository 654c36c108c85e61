import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { gitRequest } from './shared/git-request.ts';

export function fixCommand(program: Command): void {
  addJsonCommand(program, 'fix <id>', 'send an agent its merge conflicts and failing checks, as a message').action(
    async (id: string, flags: JsonFlag) => {
      const server = connect();
      const message = await server.api('POST /sessions/:id/fix', gitRequest(server, id, {}));
      const lines = message.text.split('\n').map((line) => `  ${line}`.trimEnd());
      printResult(flags, message, `Sent as the message ${message.id}:`, ...lines);
    },
  );
}
