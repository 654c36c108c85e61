// Turns an answer to a dialog (approve, deny, an option or text) into the steps that give that answer on the screen.

import type { Choice } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { Dialog } from '@roam/protocol/schemas';
import { matches, type Profile } from './profile/schema.ts';

/** The steps that answer a dialog. Those that are set run in this order: select the option, press keys, type text. */
export interface Plan {
  /** An index into the dialog's options. */
  option?: number;
  keys?: string[];
  text?: string;
  /** The answer to a y/n question. The program may or may not need an Enter after it. */
  letter?: string;
}

const YES = /^(yes|allow|approve|accept|trust|proceed|continue|ok)\b/i;
const NO = /^(no|deny|reject|cancel|don.t|do not)\b/i;
const YES_NO_PROMPT = /[[(]y(es)?\/no?[\])]/i;

/** Words that show that an option applies to more than this one dialog. A plain approval or denial never picks it. */
const LASTING_EFFECT =
  /\b(always|again|sessions?|future|permanent\w*|remember|auto\b|auto-\w+|bypass|accept edits|all|every\w*|parent|clear context)\b/i;

function isPlainYes(label: string): boolean {
  // "Trust folder (NAME)" quotes a folder's name, which could contain any of the words above.
  const withoutFolderName = label.replace(/^(Trust folder) \(.*/, '$1');
  return YES.test(label) && !LASTING_EFFECT.test(withoutFolderName);
}

const isPlainNo = (label: string) => NO.test(label) && !LASTING_EFFECT.test(label);

/**
 * Throws if the dialog cannot take this answer. `lastLine` is the last line of the screen: a program may print
 * "[y/n]" there and leave it out of its status report.
 */
export function planAnswer({ dialog: style }: Profile, dialog: Dialog, choice: Choice, lastLine = ''): Plan {
  const { kind, options } = dialog;
  const listing = options.map((label, index) => `${index + 1} (${label})`).join(', ');
  const refusal = (cause: string) =>
    new RoamError('refused', cause, listing ? `Use --option with ${listing}.` : 'Use `roam attach` to answer it.');
  const requireOption = (isWanted: (label: string) => boolean, causeIfMissing: string) => {
    const option = options.findIndex(isWanted);
    if (option < 0) throw refusal(causeIfMissing);
    return option;
  };
  const asksYesOrNo = options.length === 0 && YES_NO_PROMPT.test(`${dialog.text} ${lastLine}`);

  if (choice === 'approve') {
    if (kind === 'question') throw refusal('This dialog is a question, so it takes an option or --text.');
    if (style.approve && kind === 'permission') return { keys: style.approve };
    if (options.length === 0) return asksYesOrNo ? { letter: 'y' } : { keys: ['Enter'] };
    return { option: requireOption(isPlainYes, 'No option of this dialog is a plain yes.') };
  }
  if (choice === 'deny') {
    if (style.deny && kind !== 'setup') return { keys: style.deny };
    if (options.length === 0 || kind === 'question') return asksYesOrNo ? { letter: 'n' } : { keys: ['Escape'] };
    return { option: requireOption(isPlainNo, 'No option of this dialog is a plain no.') };
  }
  if ('option' in choice) {
    if (choice.option > options.length) throw refusal(`This dialog has no option ${choice.option}.`);
    if (choice.option === dialog.textOption) {
      const cause = `Option ${choice.option} is a text field.`;
      throw new RoamError('refused', cause, 'Give your answer as text, with --text.');
    }
    return { option: choice.option - 1 };
  }

  if (kind === 'permission') {
    throw new RoamError(
      'refused',
      'A permission prompt cannot be answered with text.',
      'Use --deny, and then `roam send`.',
    );
  }
  if (options.length === 0 || (kind === 'question' && style.choose !== 'arrows')) return { text: choice.text };
  const option = requireOption((label) => matches(style.text_option, label), 'This dialog has no text field.');
  return { option, keys: style.text_keys, text: choice.text };
}
