import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { avoidServersNiceness } from '../server/launcher.ts';

const started = ({ name }: Session) => `Started "${name}" again.`;

/**
 * An agent only resumes its conversation. Any other command would do its work again, so it restarts only if it was cut off,
 * which leaves no exit code. A dormant agent starts by itself when it is needed.
 */
function isSafeToRestart({ process, dormant, agent, state, exitCode }: Session): boolean {
  if (process !== 'exited' || dormant) return false;
  return agent !== null || (state === 'failed' && exitCode === null);
}

export function respawnCommand(program: Command): void {
  jsonCommand(program, 'respawn [id]', 'start an ended session again, with its id, history and conversation')
    .option('--all', 'every agent that has ended, and every program that a crash or a reboot cut off')
    .option('--fresh', 'an agent begins a new conversation')
    .option('--force', 'stop it first if it is alive')
    .action(
      async (
        id: string | undefined,
        flags: JsonFlag & { all?: boolean; fresh?: boolean; force?: boolean },
        command: Command,
      ) => {
        if ((id === undefined) === !flags.all) command.error('error: give either an id or --all');
        const server = connect();
        const { api } = server;
        await avoidServersNiceness(server);
        const respawn = (id: string) =>
          api('POST /sessions/:id/respawn', { params: { id }, query: { fresh: flags.fresh, force: flags.force } });
        if (id !== undefined) {
          const session = await respawn(id);
          return report(flags, session, started(session));
        }

        const ended = (await api('GET /sessions', { query: {} })).filter(isSafeToRestart);
        const respawned: Session[] = [];
        for (const { id, name } of ended) {
          try {
            respawned.push(await respawn(id));
          } catch (error) {
            if (!(error instanceof RoamError)) throw error;
            warn(`"${name}": ${error.message}`, error.remedy);
            process.exitCode = 1;
          }
        }
        report(
          flags,
          respawned,
          ...(ended.length > 0
            ? respawned.map(started)
            : ['No agent has ended, and no program was cut off. `roam respawn ID` runs a command again.']),
        );
      },
    );
}
