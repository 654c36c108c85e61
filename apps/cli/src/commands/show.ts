import { commandLine, describeEnd } from '@roam/protocol/session-view';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { connect } from '../server/connect.ts';

export function showCommand(program: Command): void {
  jsonCommand(program, 'show <id>', 'show one session').action(async (id: string, flags: JsonFlag) => {
    const session = await connect().api('GET /sessions/:id', { params: { id } });
    const fields = {
      id: session.id,
      name: session.name,
      state: session.endedAt ? `${session.state}: it ${describeEnd(session)}` : session.state,
      pid: session.pid,
      command: commandLine(session.command),
      folder: session.cwd,
      group: session.group,
      size: `${session.cols}x${session.rows}`,
      clients: session.attached.map(({ name }) => name).join(', ') || 'none',
      created: session.createdAt,
      ended: session.endedAt,
      url: session.url,
    };
    report(
      flags,
      session,
      ...Object.entries(fields).flatMap(([label, value]) => (value === null ? [] : `${label.padEnd(9)}${value}`)),
    );
  });
}
