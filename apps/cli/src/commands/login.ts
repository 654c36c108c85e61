import { hostname } from 'node:os';
import { findHome } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { remoteServer } from '../server/connect.ts';
import { refuseAgents } from '../server/identity.ts';
import { saveLogin } from '../server/login-file.ts';

export function loginCommand(program: Command): void {
  jsonCommand(program, 'login <link>', "point this CLI at another machine's server").action(
    async (link: string, flags: JsonFlag) => {
      refuseAgents(findHome(), 'Point the CLI at another server');
      const [, url, code] = /^(https?:\/\/[^#?\s]+)\/pair#(\S+)$/.exec(link.trim()) ?? [];
      if (!url || !code || !URL.canParse(url)) {
        throw new RoamError(
          'bad-request',
          'That is not a pairing link.',
          "Run `roam pair` on the server's machine, and give the whole link, in quotes.",
        );
      }
      const { token, device } = await remoteServer(url, undefined).api('POST /devices', {
        body: { code, name: `Terminal on ${hostname()}` },
      });
      saveLogin(findHome(), { url, token, deviceId: device.id });
      report(flags, { url, device }, `Logged in to ${url}. Commands go there until \`roam logout\`.`);
    },
  );
}
