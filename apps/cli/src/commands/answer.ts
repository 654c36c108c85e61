import type { Choice } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { Command } from 'commander';
import { parseCount } from '../arguments/count.ts';
import { dialogLines } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { lastShownDialog, rememberShownDialogs } from '../storage/shown-dialogs.ts';
import { notePrintedDialogs } from './shared/printed-dialogs.ts';

interface Flags extends JsonFlag {
  approve?: boolean;
  deny?: boolean;
  option?: number;
  text?: string;
  dialog?: string;
}

/**
 * The user means to answer the dialog that they last read. If a different dialog has replaced it, show that dialog
 * instead of answering it.
 */
function refuseIfDialogChanged({ id, name, prompt }: Session): void {
  const shown = lastShownDialog(id);
  if (!prompt || shown === undefined || shown === prompt.id) return;
  rememberShownDialogs([{ id, prompt }]);
  throw new RoamError(
    'no-dialog',
    `The dialog of "${name}" that roam last showed you has closed, so nothing was answered. This one is open now:`,
    'Run the command again to answer this one.',
    dialogLines(prompt),
  );
}

export function answerCommand(program: Command): void {
  addJsonCommand(program, 'answer <id>', 'answer the open dialog, which `roam show` prints')
    .option('--approve', 'approve, this one time')
    .option('--deny', 'deny')
    .option('--option <number>', 'choose this option', parseCount)
    .option('--text <text>', 'answer a question in your own words')
    .option('--dialog <id>', 'answer only if the open dialog has this id')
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
        throw new RoamError(
          'no-dialog',
          `"${before.name}" has no dialog open.`,
          'To send it a message, use `roam send`.',
        );
      }
      if (flags.dialog === undefined && process.stdin.isTTY) refuseIfDialogChanged(before);
      const session = await api('POST /sessions/:id/answer', { params: { id: before.id }, body: { dialog, choice } });
      notePrintedDialogs([{ id: session.id, prompt: null }]);
      const chosen = option === undefined ? text : (before.prompt?.options[option - 1] ?? option);
      let action = `Answered "${chosen}"`;
      if (approve) action = 'Approved';
      if (deny) action = 'Denied';
      const subject = before.summary?.replace(/^(approve|answer:) /, '') ?? before.prompt?.text ?? dialog;
      printResult(flags, session, `${action}: ${subject}`);
    });
}
