import type { Choice } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { Command } from 'commander';
import { parseCount } from '../arguments/count.ts';
import { dialogLines } from '../output/agent-text.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { lastShownDialog, noteShown } from '../storage/shown-dialogs.ts';

interface Flags extends JsonFlag {
  approve?: boolean;
  deny?: boolean;
  option?: number;
  text?: string;
  dialog?: string;
}

/** A person means the dialog that they last read. If another has taken its place, that one is shown first. */
function refuseUnread({ id, name, prompt }: Session): void {
  const shown = lastShownDialog(id);
  if (!prompt || shown === undefined || shown === prompt.id) return;
  noteShown([{ id, prompt }]);
  throw new RoamError(
    'no-dialog',
    `The dialog of "${name}" that roam last showed you has closed, so nothing was answered. This one is open now:`,
    'Run the command again to answer this one.',
    dialogLines(prompt),
  );
}

export function answerCommand(program: Command): void {
  jsonCommand(program, 'answer <id>', 'answer the open dialog, which `roam show` prints')
    .option('--approve', 'say yes, this once')
    .option('--deny', 'say no')
    .option('--option <number>', 'choose this option', parseCount)
    .option('--text <text>', 'answer a question in your own words')
    .option('--dialog <id>', 'only if this dialog is still the open one')
    .action(async (id: string, flags: Flags, command: Command) => {
      const { approve, deny, option, text } = flags;
      const [choice, ...others]: Choice[] = [
        ...(approve ? ['approve' as const] : []),
        ...(deny ? ['deny' as const] : []),
        ...(option === undefined ? [] : [{ option }]),
        ...(text === undefined ? [] : [{ text }]),
      ];
      if (!choice || others.length > 0)
        return command.error('error: give one of --approve, --deny, --option and --text');

      const { api } = connect();
      const before = await api('GET /sessions/:id', { params: { id } });
      const dialog = flags.dialog ?? before.prompt?.id;
      if (dialog === undefined) {
        throw new RoamError('no-dialog', `"${before.name}" has no dialog open.`, '`roam send` gives it a message.');
      }
      if (flags.dialog === undefined && process.stdin.isTTY) refuseUnread(before);
      const session = await api('POST /sessions/:id/answer', { params: { id: before.id }, body: { dialog, choice } });
      noteShown([{ id: session.id, prompt: null }]);
      const chosen = option === undefined ? text : (before.prompt?.options[option - 1] ?? option);
      const deed = approve ? 'Approved' : deny ? 'Denied' : `Answered "${chosen}"`;
      const subject = before.summary?.replace(/^(approve|answer:) /, '') ?? before.prompt?.text ?? dialog;
      report(flags, session, `${deed}: ${subject}`);
    });
}
