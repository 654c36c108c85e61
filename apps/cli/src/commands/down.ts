import { findHome, type Home } from '@roam/home/home';
import { askKeeper, withKeeperPaused } from '@roam/home/server-launch';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { withAdmin } from '../server/admin.ts';
import { agentToken, enclosingSession } from '../server/identity.ts';
import { stopServer, warnIfLoggedInElsewhere } from '../server/local.ts';

/**
 * Inside a session, only the server can tell a person from an agent, so the sessions can be stopped only through the
 * server.
 */
async function stopSessionsFromInside(home: Home): Promise<boolean> {
  if (await stopServer(home, { stopSessions: true })) return true;
  throw new RoamError(
    'unreachable',
    'The server is not running, so no session was stopped.',
    'Run `roam down --stop-sessions` outside any session.',
  );
}

/**
 * Has the server stop its sessions, and then ends any processes that are left. Returns whether a server was running.
 */
async function stopSessions(home: Home): Promise<boolean> {
  if (enclosingSession(home) || agentToken(home) !== undefined) return stopSessionsFromInside(home);
  const outcome = await stopServer(home, { stopSessions: true }).then(
    (wasRunning) => ({ wasRunning, isRecorded: wasRunning }),
    () => stopServer(home, {}).then(() => ({ wasRunning: true, isRecorded: false })),
  );
  const { alive, notice } = await withAdmin(({ stopPrograms }) => stopPrograms(home, outcome));
  if (notice) warn(notice);
  if (alive.length === 0) return outcome.wasRunning;
  throw new RoamError(
    'refused',
    `The server has stopped, but these processes of its sessions could not be ended: ${alive.join(', ')}.`,
    'They may belong to another user, as under sudo. End them as that user.',
  );
}

export function downCommand(program: Command): void {
  addJsonCommand(program, 'down', 'stop the server; sessions keep running')
    .option('--stop-sessions', 'stop every session too')
    .action(async (flags: JsonFlag & { stopSessions?: boolean }) => {
      const home = findHome();
      warnIfLoggedInElsewhere(home);
      const wasRunning = await withKeeperPaused(home, async () => {
        const wasStopped = await (flags.stopSessions ? stopSessions(home) : stopServer(home, {}));
        await askKeeper(home, { type: 'rest' });
        return wasStopped;
      });
      const [stopped, absent] = flags.stopSessions
        ? ['The server and its sessions have stopped.', 'The server was not running. Every session has stopped.']
        : ['The server has stopped. Sessions keep running.', 'The server was not running.'];
      printResult(flags, { wasRunning }, wasRunning ? stopped : absent);
    });
}
