import { LINK_LABELS } from '@roam/protocol/link-text';
import type { Command } from 'commander';
import { localTime } from '../output/agent-text.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { reportList } from '../output/report-list.ts';
import { connect } from '../server/connect.ts';

export function sharesCommand(program: Command): void {
  const shares = jsonCommand(program, 'shares', 'list the links that are in force').action(async (flags: JsonFlag) => {
    await reportList(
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

  jsonCommand(shares, 'revoke <share>', "revoke a link and cut its guests' connections").action(
    async (id: string, _, command: Command) => {
      const share = await connect().api('DELETE /shares/:id', { params: { id } });
      report(command.optsWithGlobals(), share, `Revoked the ${share.role} link to "${share.sessionName}".`);
    },
  );
}
