import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { landing } from './shared/git-request.ts';

export function fixCommand(program: Command): void {
  jsonCommand(program, 'fix <id>', 'send its conflicts and failing checks back to the agent, as a message').action(
    async (id: string, flags: JsonFlag) => {
      const server = connect();
      const message = await server.api('POST /sessions/:id/fix', landing(server, id, {}));
      const lines = message.text.split('\n').map((line) => `  ${line}`.trimEnd());
      report(flags, message, `Sent as the message ${message.id}:`, ...lines);
    },
  );
}
