import { LINK_CONTENTS } from '@roam/protocol/link-text';
import { describeAbilities, ROLES, type Role, shellWarning } from '@roam/protocol/roles';
import { type Command, Option } from 'commander';
import { quote } from 'shlex';
import { checkDuration } from '../arguments/duration.ts';
import { localTime } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';

interface Flags extends JsonFlag {
  role: Role;
  expires: string;
  history?: boolean;
}

const LOCAL_ONLY_NOTE = 'Only this machine can open it. `roam pair` shows how to get an address that others can reach.';

export function shareCommand(program: Command): void {
  addJsonCommand(program, 'share <id>', 'create a link that shares one session with a teammate')
    .addOption(new Option('--role <role>', "what the link's guests can do").choices(ROLES).default('view'))
    .option('--expires <time>', 'how long the link lasts, such as 2h or 7d', checkDuration, '24h')
    .option('--history', 'show the live terminal and all earlier history')
    .action(async (id: string, { role, expires, history, ...flags }: Flags) => {
      const share = await connect().api('POST /sessions/:id/shares', {
        params: { id },
        body: { role, expires, history },
      });
      printResult(
        flags,
        share,
        share.url,
        '',
        `Until ${localTime(share.expiresAt)}, whoever has this link to "${share.sessionName}" can ${describeAbilities(share)}.`,
        `It shows ${LINK_CONTENTS[share.shows]}.`,
        history
          ? 'For a link that shows nothing from before now, share it without --history.'
          : `For ${LINK_CONTENTS.history}, use \`roam share ${quote(id)} --history\`.`,
        `It opens in a browser, or with \`roam attach\`. \`roam shares revoke ${share.id}\` ends it.`,
        ...(share.reachable ? [] : [LOCAL_ONLY_NOTE]),
      );
      for (const warning of [shellWarning(role), ...share.warnings]) if (warning) warn(warning);
    });
}
