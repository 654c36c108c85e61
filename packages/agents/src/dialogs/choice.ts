// Turns an answer to a dialog (approve, deny, options or text) into the steps that give that answer on the screen.

import type { Choice } from '@roam/protocol/agents';
import { RoamError, type Wording } from '@roam/protocol/errors';
import type { Dialog } from '@roam/protocol/schemas';
import type { Menu } from '../adapter-api/menu.ts';
import type { Profile } from '../profile/schema.ts';

/** What to do in a dialog to give an answer. */
export interface Plan {
  /** The index of the option to choose. With `text`, it is the option that takes the text. */
  option?: number;
  /** Set for a checklist: the indexes of the options that are to be ticked when it is submitted. */
  ticks?: number[];
  text?: string;
  /** Keys that are the whole answer. */
  keys?: string[];
  /** The answer to a y/n question. The program may or may not need an Enter after it. */
  letter?: string;
}

const YES = /^(yes|allow|approve|accept|trust|proceed|continue|ok)\b/i;
const NO = /^(no|deny|reject|cancel|don.t|do not)\b/i;
export const YES_NO_PROMPT = /[[(]y(es)?\/no?[\])]/i;

/** Words that show that an option applies to more than this one dialog. A plain approval or denial never picks it. */
const LASTING_EFFECT =
  /\b(always|again|sessions?|future|permanent\w*|remember|auto\b|auto-\w+|automatic\w*|autopilot|bypass|accept edits|all|every\w*|parent|this project|clear context)\b/i;

/** Approves a plan, and goes on asking before each change. */
const KEEPS_ASKING = /^(Yes, manually (approve|accept) edits$|Accept plan and continue in Interactive )/;

function isPlainYes(label: string): boolean {
  // "Trust folder (NAME)" quotes a folder's name, which could contain any of the words above.
  const withoutFolderName = label.replace(/^(Trust folder) \(.*/, '$1');
  return YES.test(label) && (KEEPS_ASKING.test(label) || !LASTING_EFFECT.test(withoutFolderName));
}

const isPlainNo = (label: string) => NO.test(label) && !LASTING_EFFECT.test(label);

/** `lastLine` is the last line of the screen: a program may print "[y/n]" there and leave it out of its status report. */
interface Situation {
  profile: Profile;
  dialog: Dialog;
  menu?: Menu;
  /** The keys that deny a request, if the agent has such keys. */
  cancel?: string[];
  lastLine?: string;
}

function refusal({ options }: Dialog, cause: Wording): RoamError {
  const listing = options.map((label, index) => `${index + 1} (${label})`).join(', ');
  const remedy = listing
    ? { cli: `Use --option with ${listing}.`, web: 'Choose one of its options.' }
    : { cli: 'Use --key to press keys in it.', web: 'Choose “Show the screen” to press keys in it.' };
  return new RoamError('refused', cause, remedy);
}

function requireOption(dialog: Dialog, isWanted: (label: string) => boolean, causeIfMissing: string): Plan {
  const option = dialog.options.findIndex(isWanted);
  if (option < 0) throw refusal(dialog, causeIfMissing);
  return { option };
}

const asksYesOrNo = ({ dialog, lastLine = '' }: Situation) =>
  dialog.options.length === 0 && YES_NO_PROMPT.test(`${dialog.text} ${lastLine}`);

function planApproval(situation: Situation): Plan {
  const { profile, dialog, menu } = situation;
  if (dialog.kind === 'question')
    throw refusal(dialog, {
      cli: 'This dialog is a question, so it takes an option or --text.',
      web: 'This dialog is a question, so it takes an option or your own words.',
    });
  if (profile.dialog.approve && dialog.kind === 'permission') return { keys: profile.dialog.approve };
  if (dialog.ticked) return { ticks: dialog.ticked.map((number) => number - 1) };
  if (dialog.options.length === 0) return asksYesOrNo(situation) ? { letter: 'y' } : { keys: ['Enter'] };
  // The plain yes comes first, so while it may be off the screen, a later yes is likely to grant more.
  if (menu?.subject !== 'plan' && menu?.options.length && menu.options[0] === undefined)
    throw refusal(dialog, 'The first option is off the screen, so roam cannot tell which is the plain yes.');
  return requireOption(dialog, isPlainYes, 'No option of this dialog is a plain yes.');
}

function planDenial(situation: Situation): Plan {
  const { dialog, cancel } = situation;
  if (cancel && dialog.kind !== 'setup') return { keys: cancel };
  if (asksYesOrNo(situation)) return { letter: 'n' };
  if (dialog.options.length === 0 || dialog.kind === 'question') return { keys: ['Escape'] };
  return dialog.ticked ? { ticks: [] } : requireOption(dialog, isPlainNo, 'No option of this dialog is a plain no.');
}

function planText({ profile, dialog, menu }: Situation, text: string): Plan {
  const { kind, options, ticked } = dialog;
  if (kind === 'permission' && menu?.textOption === undefined)
    throw new RoamError('refused', 'This request cannot be answered with text.', {
      cli: 'Use --deny, and then `roam send`.',
      web: 'Deny it, and then send a message.',
    });
  if (options.length === 0 || (kind === 'question' && profile.dialog.choose !== 'arrows')) return { text };
  if (menu?.textOption === undefined) throw refusal(dialog, 'This dialog has no text field.');
  return { option: menu.textOption, text, ...(ticked && { ticks: [] }) };
}

function planOptions(situation: Situation, numbers: number[], text: string | undefined): Plan {
  const { dialog, menu } = situation;
  const missing = numbers.find((number) => number > dialog.options.length);
  if (missing) throw refusal(dialog, `This dialog has no option ${missing}.`);
  if (dialog.textOption && numbers.includes(dialog.textOption) && text === undefined)
    throw new RoamError('refused', `Option ${dialog.textOption} is a text field.`, {
      cli: 'Give your answer as text, with --text.',
      web: 'Type your answer instead.',
    });

  const indexes = numbers.filter((number) => number !== dialog.textOption).map((number) => number - 1);
  if (dialog.ticked) {
    const ticks = indexes.flatMap((index) => (index === menu?.allOption ? [...Array(index).keys()] : index));
    return { ...(text !== undefined && planText(situation, text)), ticks };
  }
  if (text !== undefined && indexes.length === 0) return planText(situation, text);
  if (text !== undefined || indexes.length !== 1) throw refusal(dialog, 'This dialog takes one option.');
  return { option: indexes[0] };
}

/** Throws if the dialog cannot take this answer. */
export function planAnswer(situation: Situation, choice: Exclude<Choice, { key: unknown }>): Plan {
  if (choice === 'approve') return planApproval(situation);
  if (choice === 'deny') return planDenial(situation);
  if ('option' in choice) return planOptions(situation, [choice.option], undefined);
  return 'options' in choice ? planOptions(situation, choice.options, choice.text) : planText(situation, choice.text);
}
