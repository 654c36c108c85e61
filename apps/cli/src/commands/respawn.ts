import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report, warn } from '../print.ts';
import { connect } from '../server/connect.ts';

const started = ({ name }: Session) => `Started "${name}" again.`;

export function respawnCommand(program: Command): void {
  jsonCommand(program, 'respawn [id]', 'start an ended session again, with its id, history and conversation')
    .option('--all', 'every session that has ended')
    .option('--fresh', 'an agent begins a new conversation')
    .option('--force', 'stop it first if it is alive')
    .action(
      async (
        id: string | undefined,
        flags: JsonFlag & { all?: boolean; fresh?: boolean; force?: boolean },
        command: Command,
      ) => {
        if ((id === undefined) === !flags.all) command.error('error: give either an id or --all');
        const { api } = connect();
        const respawn = (id: string) =>
          api('POST /sessions/:id/respawn', { params: { id }, query: { fresh: flags.fresh, force: flags.force } });
        if (id !== undefined) {
          const session = await respawn(id);
          return report(flags, session, started(session));
        }

        // A dormant agent starts by itself when it is needed.
        const ended = (await api('GET /sessions', { query: {} })).filter(
          ({ process, dormant }) => process === 'exited' && !dormant,
        );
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
        report(flags, respawned, ...(ended.length > 0 ? respawned.map(started) : ['No session has ended.']));
      },
    );
}
