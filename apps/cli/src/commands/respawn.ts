import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report, warn } from '../print.ts';
import { connect } from '../server/connect.ts';

const started = ({ name }: Session) => `Started "${name}" again.`;

export function respawnCommand(program: Command): void {
  jsonCommand(program, 'respawn [id]', 'start an ended session again, with its id and history')
    .option('--all', 'every session that has ended')
    .action(async (id: string | undefined, flags: JsonFlag & { all?: boolean }, command: Command) => {
      if ((id === undefined) === !flags.all) command.error('error: give either an id or --all');
      const { api } = connect();
      if (id !== undefined) {
        const session = await api('POST /sessions/:id/respawn', { params: { id } });
        return report(flags, session, started(session));
      }

      const ended = (await api('GET /sessions', { query: {} })).filter((session) => session.process === 'exited');
      const respawned: Session[] = [];
      for (const { id, name } of ended) {
        try {
          respawned.push(await api('POST /sessions/:id/respawn', { params: { id } }));
        } catch (error) {
          if (!(error instanceof RoamError)) throw error;
          warn(`"${name}": ${error.message}`, error.remedy);
          process.exitCode = 1;
        }
      }
      report(flags, respawned, ...(ended.length > 0 ? respawned.map(started) : ['No session has ended.']));
    });
}
