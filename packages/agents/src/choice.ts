import type { Choice } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import type { Dialog } from '@roam/protocol/schemas';
import { matches, type Profile } from './profile/schema.ts';

/** How to answer: select an option, press keys, type text, or those in that order. */
export interface Plan {
  /** An index into the dialog's options. */
  option?: number;
  keys?: string[];
  text?: string;
  /** The answer to a y/n question, which may or may not need an Enter. */
  letter?: string;
}

const YES = /^(yes|allow|approve|accept|trust|proceed|continue|ok)\b/i;
const NO = /^(no|deny|reject|cancel|don.t|do not)\b/i;

/** Words that make a yes last beyond this one dialog. */
const STANDING =
  /\b(always|again|sessions?|future|permanent\w*|remember|auto\b|auto-\w+|bypass|accept edits|all|every\w*|parent|clear context)\b/i;

/** `lastLine` is the screen's, where a program asks what its report may leave out. */
export function planAnswer({ dialog: style }: Profile, dialog: Dialog, choice: Choice, lastLine = ''): Plan {
  const { kind, options } = dialog;
  const listing = options.map((label, index) => `${index + 1} (${label})`).join(', ');
  const refuse = (cause: string) =>
    new RoamError('refused', cause, listing ? `Use --option with ${listing}.` : 'Use `roam attach` to answer it.');
  const optionThat = (fits: (label: string) => boolean, lack: string) => {
    const option = options.findIndex(fits);
    if (option < 0) throw refuse(lack);
    return option;
  };
  const asksYesOrNo = options.length === 0 && /[[(]y(es)?\/no?[\])]/i.test(`${dialog.text} ${lastLine}`);

  if (choice === 'approve') {
    if (kind === 'question') throw refuse('This is a question, which takes an option or --text.');
    if (style.approve && kind === 'permission') return { keys: style.approve };
    if (options.length === 0) return asksYesOrNo ? { letter: 'y' } : { keys: ['Enter'] };
    // A folder's name, in brackets, may be any word.
    const isPlainYes = (label: string) =>
      YES.test(label) && !STANDING.test(label.replace(/^(Trust folder) \(.*/, '$1'));
    return { option: optionThat(isPlainYes, 'No option of this dialog is a plain yes.') };
  }
  if (choice === 'deny') {
    if (style.deny && kind !== 'setup') return { keys: style.deny };
    if (options.length === 0 || kind === 'question') return asksYesOrNo ? { letter: 'n' } : { keys: ['Escape'] };
    const isPlainNo = (label: string) => NO.test(label) && !STANDING.test(label);
    return { option: optionThat(isPlainNo, 'No option of this dialog is a plain no.') };
  }
  if ('option' in choice) {
    if (choice.option > options.length) throw refuse(`This dialog has no option ${choice.option}.`);
    if (choice.option === dialog.textOption)
      throw new RoamError(
        'refused',
        `Option ${choice.option} is a field.`,
        'Answer in your own words, as --text does.',
      );
    return { option: choice.option - 1 };
  }

  if (kind === 'permission') {
    throw new RoamError('refused', 'A request for permission takes no text.', 'Use --deny, and then `roam send`.');
  }
  if (options.length === 0 || (kind === 'question' && style.choose !== 'arrows')) return { text: choice.text };
  const option = optionThat((label) => matches(style.text_option, label), 'This dialog has no field for text.');
  return { option, keys: style.text_keys, text: choice.text };
}
