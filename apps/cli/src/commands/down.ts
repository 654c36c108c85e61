import { findHome } from '@roam/home/home';
import { askKeeper, holdingKeeper } from '@roam/home/server-launch';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { noteLogin, stopServer } from '../server/local.ts';

export function downCommand(program: Command): void {
  jsonCommand(program, 'down', 'stop the server; sessions go on')
    .option('--stop-sessions', 'stop every session too')
    .action(async (flags: JsonFlag & { stopSessions?: boolean }) => {
      const home = findHome();
      noteLogin(home);
      const wasRunning = await holdingKeeper(home, async () => {
        const wasStopped = await stopServer(home, { stopSessions: flags.stopSessions });
        await askKeeper(home, { type: 'rest' });
        return wasStopped;
      });
      if (!wasRunning && flags.stopSessions) {
        throw new RoamError(
          'unreachable',
          'The server is not running, so no session was stopped.',
          'Run `roam up` first, if any may be alive.',
        );
      }
      const stopped = flags.stopSessions
        ? 'The server and its sessions have stopped.'
        : 'The server has stopped; sessions go on.';
      report(flags, { wasRunning }, wasRunning ? stopped : 'The server was not running.');
    });
}
