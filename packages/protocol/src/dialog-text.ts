// Formats dialogs and their answers as text, for the server and all clients.

import type { Choice } from './agents.ts';
import type { Dialog } from './schemas.ts';

/** A dialog's options, each with its number, its tick box if it has one, and any description. */
export function optionLines({ options, details, ticked, textOption }: Dialog): string[] {
  return options.map((label, index) => {
    const box = ticked && index + 1 !== textOption ? `[${ticked.includes(index + 1) ? 'x' : ' '}] ` : '';
    return `${index + 1}. ${box}${label}${details?.[index] ? ` — ${details[index]}` : ''}`;
  });
}

export const stepText = ({ number, count }: NonNullable<Dialog['step']>) => `Question ${number} of ${count}`;

/** The numbers of the options that a choice picks. */
export function pickedOptions(choice: Choice | undefined): number[] {
  if (typeof choice !== 'object') return [];
  if ('option' in choice) return [choice.option];
  return 'options' in choice ? choice.options : [];
}

/** Says in words what a choice picks, types or presses, such as "Red, Blue". */
export function choiceText({ options }: Pick<Dialog, 'options'>, choice: Exclude<Choice, string>): string {
  if ('key' in choice) return choice.key;
  const labels = pickedOptions(choice).map((number) => options[number - 1] ?? `${number}`);
  return [...labels, ...('text' in choice && choice.text ? [choice.text] : [])].join(', ') || 'none';
}

/** Parses the numbers of several options, such as "1,3" or "1 3". Returns undefined for any other text. */
export function parseOptionNumbers(text: string): number[] | undefined {
  if (!/^[1-9]\d{0,2}([,\s]+[1-9]\d{0,2})*$/.test(text.trim())) return undefined;
  return [
    ...new Set(
      text
        .trim()
        .split(/[,\s]+/)
        .map(Number),
    ),
  ];
}
