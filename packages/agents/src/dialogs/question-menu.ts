// Combines a question as its hook reported it, which has all of the options, with the screen, which shows the selection.

import { type Menu, type MenuOption, SUBMIT_ROW, textField } from '../adapter-api/menu.ts';
import type { Question } from '../adapter-api/request.ts';
import { withoutLayout } from './match-call.ts';

/** A screen may cut a label short, or add a mark after it. */
function isSameLabel(shown: string, reported: string): boolean {
  const [a = '', b = ''] = [shown.replace(/…$/, ''), reported].map(withoutLayout);
  return a !== '' && (b.startsWith(a) || a.startsWith(b));
}

/** Returns the index in the menu of each of the question's options, or -1 if it is off the screen. */
function findRows({ options, textOption }: Question, menu: Menu): number[] | undefined {
  const fits = (index: number, row: number) => isSameLabel(menu.options[row]?.label ?? '', options[index]?.label ?? '');
  if (menu.isNumbered) {
    const rows = options.map((_, index) => (menu.options[index] ? index : -1));
    // A text field's label is whatever has been typed in it.
    return rows.every((row, index) => row < 0 || index === textOption || fits(index, row)) ? rows : undefined;
  }
  const rows = options.map(({ label }) => menu.options.findIndex((shown) => shown?.label === label));
  for (const [index, row] of rows.entries())
    if (row < 0) rows[index] = menu.options.findIndex((_, other) => !rows.includes(other) && fits(index, other));
  return rows;
}

/** Returns undefined if the screen shows other options than the hook reported. */
export function questionMenu(question: Question, shown: Menu | undefined): Menu | undefined {
  const { text, textOption, allOption, isMultiple } = question;
  if (question.options.length === 0) return { ...textField(text), keys: shown?.keys };
  const rows = shown && findRows(question, shown);
  if (!shown || !rows) return undefined;

  const options = question.options.map(({ label, detail = '' }, index): MenuOption => {
    const isTicked = shown.options[rows[index] ?? -1]?.isTicked ?? false;
    return { label, detail, ...(isMultiple && { isTicked }) };
  });
  // Another version of the CLI may add rows of its own.
  const extraRows = shown.isNumbered ? shown.options.slice(options.length) : [];
  const isSamePlace = shown.isNumbered || shown.selected === undefined || shown.selected === SUBMIT_ROW;
  const selected = isSamePlace ? shown.selected : rows.indexOf(shown.selected ?? -1);
  return {
    ...shown,
    text,
    options: [...options, ...extraRows],
    selected: selected === -1 ? undefined : selected,
    textOption,
    allOption,
  };
}
