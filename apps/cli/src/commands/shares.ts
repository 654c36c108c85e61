import { LINK_LABELS } from '@roam/protocol/link-text';
import type { Command } from 'commander';
import { localTime } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { printList } from '../output/report-list.ts';
import { connect } from '../server/connect.ts';

export function sharesCommand(program: Command): void {
  const shares = addJsonCommand(program, 'shares', 'list the active share links').action(async (flags: JsonFlag) => {
    await printList(
      flags,
      await connect().api('GET /shares'),
      {
        ID: ({ id }) => id,
        SESSION: ({ sessionName }) => sessionName,
        ROLE: ({ role }) => role,
        SHOWS: ({ shows }) => LINK_LABELS[shows],
        EXPIRES: ({ expiresAt }) => localTime(expiresAt),
      },
      'No session is shared. `roam share ID` makes a link.',
    );
  });

  addJsonCommand(shares, 'revoke <share>', 'revoke a link and disconnect its guests').action(
    async (id: string, _, command: Command) => {
      const share = await connect().api('DELETE /shares/:id', { params: { id } });
      printResult(command.optsWithGlobals(), share, `Revoked the ${share.role} link to "${share.sessionName}".`);
    },
  );
}
