import type { Choice } from '@roam/protocol/agents';
import { DIALOG_KEYS, type DialogKey } from '@roam/protocol/dialog-keys';
import { choiceText, parseOptionNumbers } from '@roam/protocol/dialog-text';
import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { dialogLines } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { lastShownDialog, rememberShownDialogs } from '../storage/shown-dialogs.ts';
import { notePrintedDialogs } from './shared/printed-dialogs.ts';

interface Flags extends JsonFlag {
  approve?: boolean;
  deny?: boolean;
  option?: number[];
  text?: string;
  key?: DialogKey;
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

function parseOptions(text: string): number[] {
  const numbers = text === 'none' ? [] : parseOptionNumbers(text);
  if (numbers) return numbers;
  throw new InvalidArgumentError("Give an option's number, or several such as 1,3.");
}

/** Returns each answer that the flags give. Options and text together are one answer, to a question that takes several. */
function choicesIn({ approve, deny, option: options, text, key }: Flags): Choice[] {
  const choices: Choice[] = [];
  if (approve) choices.push('approve');
  if (deny) choices.push('deny');
  if (key) choices.push({ key });
  const [option, ...others] = options ?? [];
  if (option && others.length === 0 && text === undefined) choices.push({ option });
  else if (options) choices.push({ options, text });
  else if (text !== undefined) choices.push({ text });
  return choices;
}

function receiptFor(choice: Choice, { prompt, summary }: Session): string {
  const subject = summary?.replace(/^(approve|answer:) /, '') ?? prompt?.text;
  if (typeof choice === 'string') return `${choice === 'approve' ? 'Approved' : 'Denied'}: ${subject}`;
  if ('key' in choice) return `Pressed ${choice.key}.`;
  return `Answered "${choiceText(prompt ?? { options: [] }, choice)}": ${subject}`;
}

export function answerCommand(program: Command): void {
  addJsonCommand(program, 'answer <id>', 'answer the open dialog, which `roam show` prints')
    .option('--approve', 'approve, this one time')
    .option('--deny', 'deny')
    .option(
      '--option <numbers>',
      'choose this option; in a checklist, choose several such as 1,3, or none',
      parseOptions,
    )
    .option('--text <text>', 'answer a question in your own words, or say what to change in a plan')
    .addOption(new Option('--key <key>', 'press one key in the dialog, and print the screen').choices(DIALOG_KEYS))
    .option('--dialog <id>', 'answer only if the open dialog has this id')
    .action(async (id: string, flags: Flags, command: Command) => {
      const [choice, ...others] = choicesIn(flags);
      if (!choice || others.length > 0)
        return command.error('error: give one of --approve, --deny, --option, --text and --key');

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
      // After a key or one question of a form, the user has not finished, and needs to see what comes next.
      const next = flags.key || session.prompt?.step ? session.prompt : null;
      notePrintedDialogs([{ id: session.id, prompt: next }]);
      const receipt = receiptFor(choice, before);
      if (!next || flags.json) return printResult(flags, session, receipt);
      if (!flags.key) return printResult(flags, session, receipt, '', ...dialogLines(next));
      const { lines } = await api('GET /sessions/:id/screen', { params: { id: session.id }, query: {} });
      printResult(flags, session, receipt, '', ...lines.join('\n').trimEnd().split('\n'));
    });
}
