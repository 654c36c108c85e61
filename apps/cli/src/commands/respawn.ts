import type { Session } from '@roam/protocol/schemas';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { ensureLauncherIfServerIsNiced } from '../server/launcher.ts';
import { actOnEach } from './shared/act-on-each.ts';

const restartedText = ({ name }: Session) => `Started "${name}" again.`;

/**
 * Whether `--all` restarts this session. Restarting an agent is safe, because it only resumes its conversation. Any
 * other command would repeat its work, so it is restarted only if it was cut off, which leaves no exit code. A dormant
 * agent is skipped, because it starts by itself when needed.
 */
function isSafeToRestart({ process, dormant, agent, state, exitCode }: Session): boolean {
  if (process !== 'exited' || dormant) return false;
  return agent !== null || (state === 'failed' && exitCode === null);
}

export function respawnCommand(program: Command): void {
  addJsonCommand(program, 'respawn [id]', 'start an ended session again, with its id, history and conversation')
    .option('--all', 'restart every agent that has ended, and every program that a crash or a reboot cut off')
    .option('--fresh', "start a new conversation instead of resuming the agent's last one")
    .option('--force', 'stop the session first if it is running')
    .action(
      async (
        id: string | undefined,
        flags: JsonFlag & { all?: boolean; fresh?: boolean; force?: boolean },
        command: Command,
      ) => {
        if ((id === undefined) === !flags.all) command.error('error: give either an id or --all');
        const server = connect();
        const { api } = server;
        await ensureLauncherIfServerIsNiced(server);
        const respawn = (id: string) =>
          api('POST /sessions/:id/respawn', { params: { id }, query: { fresh: flags.fresh, force: flags.force } });
        if (id !== undefined) {
          const session = await respawn(id);
          return printResult(flags, session, restartedText(session));
        }

        const ended = (await api('GET /sessions', { query: {} })).filter(isSafeToRestart);
        const found = ended.map((session) => ({ session, reference: session.id }));
        await actOnEach(
          server,
          flags,
          { found, failures: [] },
          {
            act: ({ session }) => respawn(session.id),
            linesOf: (session) => [restartedText(session)],
            emptyText: 'No agent has ended, and no program was cut off. `roam respawn ID` runs a command again.',
            isSerial: true,
          },
        );
      },
    );
}
