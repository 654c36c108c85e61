import { findHome } from '@roam/home/home';
import { describeAbilities } from '@roam/protocol/roles';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { refuseAgents } from '../server/identity.ts';
import { NAME_OPTION, redeemLink } from '../server/redeem-link.ts';
import { saveLogin } from '../storage/login-file.ts';

export function loginCommand(program: Command): void {
  addJsonCommand(
    program,
    'login <link>',
    "point this CLI at another machine's server, using a pairing or share link (- reads the link from stdin)",
  )
    .option(...NAME_OPTION)
    .action(async (link: string, flags: JsonFlag & { name?: string }) => {
      refuseAgents(findHome(), 'Point the CLI at another server');
      const { login, device } = await redeemLink(link, 'any', flags.name);
      const { url, guest } = login;
      saveLogin(findHome(), login);
      printResult(
        flags,
        { url, device, guest },
        `Logged in to ${url}. Commands go there until \`roam logout\`.`,
        ...(guest ? [`As the guest "${guest.name}" of ${guest.sessionId}, you can ${describeAbilities(guest)}.`] : []),
      );
    });
}
