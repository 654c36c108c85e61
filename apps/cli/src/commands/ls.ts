import type { Session } from '@roam/protocol/schemas';
import { age, commandLine } from '@roam/protocol/session-view';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { connect } from '../server/connect.ts';

const HEADINGS = ['ID', 'NAME', 'STATE', 'CLIENTS', 'CREATED', 'COMMAND'];
const COMMAND_WIDTH = 50;

function row({ id, name, state, exitCode, clients, createdAt, command }: Session): string[] {
  const line = commandLine(command);
  const shown = line.length > COMMAND_WIDTH ? `${line.slice(0, COMMAND_WIDTH - 1)}…` : line;
  const outcome = state === 'failed' ? `failed (${exitCode ?? 'lost'})` : state;
  return [id, name, outcome, `${clients}`, age(createdAt, Date.now()), shown];
}

export function lsCommand(program: Command): void {
  jsonCommand(program, 'ls [filter...]', 'list sessions; filter by text, s:STATE or g:GROUP').action(
    async (words: string[], flags: JsonFlag) => {
      const sessions = await connect().api('GET /sessions', { query: { filter: words.join(' ') } });
      if (flags.json || sessions.length === 0) {
        return report(
          flags,
          sessions,
          words.length > 0
            ? 'No session matches. States are running, completed, failed and stopped.'
            : 'No sessions. `roam new` starts one.',
        );
      }
      const { table } = await import('../table.ts');
      report(flags, sessions, ...table([HEADINGS, ...sessions.map(row)]));
    },
  );
}
