import { commandLine } from '@roam/protocol/session-view';
import type { Command } from 'commander';
import { localTime } from '../output/agent-text.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function profilesCommand(program: Command): void {
  const profiles = jsonCommand(program, 'profiles', 'list the agents that `run` can dispatch').action(
    async (flags: JsonFlag) => {
      const list = await connect().api('GET /profiles');
      const { table } = await import('../output/table.ts');
      const rows = list.map(({ name, isDefault, model, limit, command }) => [
        isDefault ? `${name} (default)` : name,
        model ?? '-',
        limit ? `until ${localTime(limit.resetsAt)}` : '-',
        commandLine(command),
      ]);
      report(flags, list, ...table([['AGENT', 'MODEL', 'USAGE LIMIT', 'COMMAND'], ...rows]));
    },
  );

  jsonCommand(profiles, 'install <profile>', "install the extension that gives roam Gemini CLI's hooks").action(
    async (name: string, _, command: Command) => {
      const installed = await connect().api('POST /profiles/:name/install', { params: { name } });
      const undo = 'It acts only inside roam, from the next launch. Delete that folder to remove it.';
      report(command.optsWithGlobals(), installed, `Installed ${installed.path}.`, undo);
    },
  );
}
