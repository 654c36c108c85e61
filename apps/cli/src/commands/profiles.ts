import { formatCommand } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { localTime } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { type OnFlag, onOption } from './shared/on-flag.ts';

export function profilesCommand(program: Command): void {
  const profiles = addJsonCommand(program, 'profiles', 'list the agents that `run` can dispatch')
    .addOption(onOption())
    .action(async (flags: JsonFlag & OnFlag) => {
      const list = await connect().api('GET /profiles', { query: { on: flags.on } });
      const { formatTable } = await import('../output/table.ts');
      const rows = list.map(({ name, isDefault, model, limit, command }) => [
        isDefault ? `${name} (default)` : name,
        model ?? '-',
        limit ? `${limit.model ? `${limit.model}, ` : ''}until ${localTime(limit.resetsAt)}` : '-',
        formatCommand(command),
      ]);
      printResult(flags, list, ...formatTable([['AGENT', 'MODEL', 'USAGE LIMIT', 'COMMAND'], ...rows]));
    });

  addJsonCommand(profiles, 'install <profile>', "install the extension that gives roam Gemini CLI's hooks")
    .addOption(onOption())
    .action(async (name: string, _, command: Command) => {
      const installed = await connect().api('POST /profiles/:name/install', {
        params: { name },
        query: { on: command.optsWithGlobals().on },
      });
      const undo =
        "The extension takes effect at the agent's next launch, and only inside roam. Delete that folder to remove it.";
      printResult(command.optsWithGlobals(), installed, `Installed ${installed.path}.`, undo);
    });
}
