import { LINK_CONTENTS } from '@roam/protocol/link-text';
import { ROLES, type Role, roleDeeds, shellWarning } from '@roam/protocol/roles';
import { commandLine } from '@roam/protocol/session-view';
import { type Command, Option } from 'commander';
import { checkDuration } from '../arguments/duration.ts';
import { localTime } from '../output/agent-text.ts';
import { type JsonFlag, jsonCommand, report, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  role: Role;
  expires: string;
  history?: boolean;
}

const ONLY_HERE = 'Only this machine can open it. `roam pair` shows how to get an address that others can reach.';

export function shareCommand(program: Command): void {
  jsonCommand(program, 'share <id>', 'make a link to one session, for a teammate')
    .addOption(new Option('--role <role>', 'what its guests can do').choices(ROLES).default('view'))
    .option('--expires <time>', 'how long it lasts, such as 2h or 7d', checkDuration, '24h')
    .option('--history', 'show the live terminal and all that came before')
    .action(async (id: string, { role, expires, history, ...flags }: Flags) => {
      const share = await connect().api('POST /sessions/:id/shares', {
        params: { id },
        body: { role, expires, history },
      });
      report(
        flags,
        share,
        share.url,
        '',
        `Until ${localTime(share.expiresAt)}, whoever has this link to "${share.sessionName}" can ${roleDeeds(share)}.`,
        `It shows ${LINK_CONTENTS[share.shows]}.`,
        history
          ? 'For a link that shows nothing from before now, share it without --history.'
          : `For ${LINK_CONTENTS.history}, use \`${commandLine(['roam', 'share', id, '--history'])}\`.`,
        `It opens in a browser, or with \`roam attach\`. \`roam shares revoke ${share.id}\` ends it.`,
        ...(share.reachable ? [] : [ONLY_HERE]),
      );
      for (const warning of [shellWarning(role), ...share.warnings]) if (warning) warn(warning);
    });
}
