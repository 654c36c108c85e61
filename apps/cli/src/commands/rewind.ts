import { errorCode, RoamError } from '@roam/protocol/errors';
import { previewLines } from '@roam/protocol/turn-text';
import type { Rewind, RewindPreview } from '@roam/protocol/turns';
import type { Command } from 'commander';
import { quote } from 'shlex';
import { parseTurn } from '../arguments/turn.ts';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { ensureLauncherIfServerIsNiced } from '../server/launcher.ts';
import { askLine, isYes } from './shared/ask.ts';

interface Flags extends JsonFlag {
  undo?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

const describe = (preview: RewindPreview) => [
  ...(preview.shared ? [preview.shared] : []),
  'The rewind would:',
  ...previewLines(preview).map((line) => `  ${line}`),
  ...preview.notes,
];

export function rewindCommand(program: Command): void {
  addJsonCommand(program, 'rewind', "put an agent's files and conversation back to the end of a turn")
    .argument('<id>')
    .argument('[turn]', 'the number that `roam turns` shows; 0 is the start', parseTurn)
    .option('--undo', 'take the last rewind back')
    .option('--dry-run', 'only show what would change')
    .option('-y, --yes', 'do not ask first, even in a folder that you or another agent share')
    .action(async (id: string, turn: number | undefined, flags: Flags, command: Command) => {
      const { undo } = flags;
      if ((turn === undefined) === !undo) command.error('error: give either a turn or --undo');
      const server = connect();
      const request = { params: { id }, mayTakeLong: true };
      const loadPreview = () => server.api('GET /sessions/:id/rewind', { ...request, query: { turn, undo } });
      if (flags.dryRun) {
        const preview = await loadPreview();
        return printResult(flags, preview, ...describe(preview));
      }

      async function rewind(body: Rewind): ReturnType<typeof send> {
        try {
          return await send(body);
        } catch (error) {
          if (errorCode(error) !== 'needs-confirmation' || flags.json || !process.stdin.isTTY || !process.stderr.isTTY)
            throw error;
          const preview = await loadPreview();
          warn(...describe(preview));
          if (isYes(await askLine('Rewind? [y/N]'))) return rewind({ ...body, confirm: preview.checkpoint });
          throw new RoamError(
            'needs-confirmation',
            'Nothing was changed.',
            `\`roam fork ${quote(id)} --turn N\` tries that turn in a worktree of its own.`,
          );
        }
      }
      const send = (body: Rewind) => server.api('POST /sessions/:id/rewind', { ...request, body });

      await ensureLauncherIfServerIsNiced(server);
      const rewound = await rewind({ turn, undo, force: flags.yes });
      const wayBack = undo ? [] : [`\`roam rewind ${quote(rewound.session.name)} --undo\` takes this back.`];
      printResult(flags, rewound, rewound.summary, ...rewound.notes, ...wayBack);
    });
}
