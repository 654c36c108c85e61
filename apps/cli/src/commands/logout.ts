import { existsSync } from 'node:fs';
import { findHome } from '@roam/home/home';
import { errorCode, errorMessage } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { remoteServer } from '../server/connect.ts';
import { refuseAgents } from '../server/identity.ts';
import { forgetLogin, type Login, readLogin } from '../storage/login-file.ts';

export function logoutCommand(program: Command): void {
  addJsonCommand(program, 'logout', 'point this CLI back at this machine').action(async (flags: JsonFlag) => {
    const home = findHome();
    refuseAgents(home, 'Log the CLI out');
    const hadLogin = existsSync(home.login);
    let login: Login | undefined;
    try {
      login = readLogin(home);
      if (login?.deviceId)
        await remoteServer(login.url, login.token).api('DELETE /devices/:id', { params: { id: login.deviceId } });
    } catch (error) {
      if (errorCode(error) !== 'unauthorized')
        warn(errorMessage(error), "This CLI's token could not be revoked. Run `roam devices revoke` on the server.");
    }
    forgetLogin(home);
    printResult(
      flags,
      { url: login?.url ?? null },
      hadLogin ? `Logged out of ${login?.url ?? 'the remote server'}.` : 'This CLI is not logged in anywhere.',
    );
  });
}
