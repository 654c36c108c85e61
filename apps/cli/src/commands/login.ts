import { findHome } from '@roam/home/home';
import { roleDeeds } from '@roam/protocol/roles';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { refuseAgents } from '../server/identity.ts';
import { NAME_OPTION, redeem } from '../server/redeem-link.ts';
import { saveLogin } from '../storage/login-file.ts';

export function loginCommand(program: Command): void {
  jsonCommand(
    program,
    'login <link>',
    "point this CLI at another machine's server, by a pairing or share link; - reads the link from stdin",
  )
    .option(...NAME_OPTION)
    .action(async (link: string, flags: JsonFlag & { name?: string }) => {
      refuseAgents(findHome(), 'Point the CLI at another server');
      const { login, device } = await redeem(link, 'any', flags.name);
      const { url, guest } = login;
      saveLogin(findHome(), login);
      report(
        flags,
        { url, device, guest },
        `Logged in to ${url}. Commands go there until \`roam logout\`.`,
        ...(guest ? [`As the guest "${guest.name}" of ${guest.sessionId}, you can ${roleDeeds(guest)}.`] : []),
      );
    });
}
