// Reads a dialog off the screen: its options, the one that is selected, and the text above them.

import type { Dialog } from '@roam/protocol/schemas';
import type { Keys } from './keys.ts';

export interface MenuOption {
  label: string;
  /** The description beside or under the option, or ''. */
  detail: string;
  /** Set in a checklist. */
  isTicked?: boolean;
  /** Set if these keys choose the option, instead of selecting it and pressing Enter. */
  keys?: string[];
}

/** The value of `selected` while the marker is on the row below a checklist's options, which submits them. */
export const SUBMIT_ROW = Number.POSITIVE_INFINITY;

/** The keys of one menu, where they differ from the agent's usual keys. */
export interface MenuKeys extends Partial<Pick<Keys, 'next' | 'previous' | 'choose' | 'cancel' | 'submitText'>> {
  /** An option's number chooses it, ticks it, or opens its text field. */
  usesDigits?: boolean;
  /** Opens a text field beside the selected option, which can also be chosen without any text. */
  openText?: string[];
  /** Starts the editing of an option that is a text field, if selecting the option is not enough. */
  enterText?: string[];
  /** Keeps the text that was typed in a checklist's text field. */
  closeText?: string[];
  /**
   * The selection cannot move down past a checklist's text field. So the submit row is reached by moving up from the
   * first option, and a checklist with text is submitted from its field.
   */
  isFieldLast?: boolean;
  /** Submits a checklist that has no row for that. */
  submitTicks?: string[];
}

export interface Menu {
  text: string;
  /** An option that has scrolled off the screen is undefined. With no options at all, the dialog is a text field. */
  options: (MenuOption | undefined)[];
  /** The index of the option that has the selection marker, if any has. */
  selected: number | undefined;
  isNumbered: boolean;

  // The rest is set by adapters, and from hooks.
  kind?: Dialog['kind'];
  /** `review` is the last page of a form, whose first option submits the answers. */
  subject?: 'plan' | 'review';
  /** The index of the question on screen, in a form that shows this. */
  page?: number;
  /** The index of the option that takes text, and that of the option that ticks all above it. */
  textOption?: number;
  allOption?: number;
  keys?: MenuKeys;
}

export const labelsOf = (menu: Menu | undefined) => menu?.options.map((option) => option?.label ?? '') ?? [];

export const isChecklist = ({ options }: Menu) => options.some((option) => option?.isTicked !== undefined);

export const textField = (text: string): Menu => ({ text, options: [], selected: undefined, isNumbered: false });

/** The last page of a form, for a CLI that shows no options there and waits for Enter. */
export const reviewPage = (text: string): Menu => ({
  text,
  options: [{ label: 'Submit', detail: '', keys: ['Enter'] }],
  selected: 0,
  isNumbered: false,
  subject: 'review',
});

/** Returns the menu with `textOption` set to the first option that matches, if any does. */
export function markTextOption(menu: Menu, pattern: RegExp): Menu {
  const textOption = labelsOf(menu).findIndex((label) => pattern.test(label));
  return textOption < 0 ? menu : { ...menu, textOption };
}

/**
 * Describes the dialog of a plan, whose last option is a field for feedback. `choices` matches the other options. If the
 * last option on the screen is one of those, the field is further down.
 */
export function planMenu(menu: Menu, choices: RegExp): Menu {
  const isFieldHidden = choices.test(labelsOf(menu).at(-1) ?? '');
  const options = isFieldHidden ? [...menu.options, { label: 'Type your feedback', detail: '' }] : menu.options;
  return { ...menu, options, subject: 'plan', textOption: options.length - 1 };
}

/** Hints and previews may follow the options. With more rows than this below it, a menu is old output. */
const MAX_ROWS_BELOW = 12;
const MAX_TEXT_ROWS = 60;
/** How many columns short of the widest line an agent may wrap its text. */
const MAX_MARGIN = 4;

/** In a list that scrolls, an arrow may stand where the selection marker would. */
const NUMBERED_OPTION = /^\s*(?:(?<marker>[❯›●>▶→])\s*|[↑↓]\s*)?(?<number>\d{1,2})[.)]\s+(?<label>\S.*)$/;
const MARKED_OPTION = /^(?<indent>\s+[❯›]\s{1,3})\S/;
const TICK_BOX = /^\[(?<tick>[ x✔✓])\] +/;
const SUBMIT_LABEL = /^\s*(?<marker>[❯›●>])?\s+(Submit|Next|Done|Enable selected)$/;
/** A settings menu can show a tick between the marker and the label, for the value that is in force. */
const TICK = /(?<=^[\s❯›]+)✔/;
const TOP_BORDER = /^\s?[─╭]─{10}/;
const FRAME_TOP = /^\s?╭─/;
const BOX_DRAWING = /[\u2500-\u257f]/;
const DECORATION_ONLY = /^[\s─╌╭╮╰╯│▄▀▲▼]*$/;

/** Removes the sides of a box that is drawn around a dialog, without moving the text to other columns. */
const stripFrame = (line: string) => line.replace(/^(\s?)│(.*?)\s*│$/, '$1 $2').trimEnd();

export function readMenu(screenLines: string[]): Menu | undefined {
  const unframed = screenLines.map(stripFrame);
  const submitRow = findSubmitRow(unframed);
  const isSubmitSelected = SUBMIT_LABEL.exec(unframed[submitRow] ?? '')?.groups?.marker !== undefined;
  const lines = submitRow < 0 ? unframed : unframed.with(submitRow, '');

  const numbered = findNumberedOptions(lines, isSubmitSelected);
  const plainLines = lines.map((line) => line.replace(TICK, ' '));
  const unnumbered = findUnnumberedOptions(plainLines, isSubmitSelected ? submitRow : undefined);
  // A numbered list may be quoted text if nothing in it is selected, or if another list has a selection below it.
  const mayBeQuoted =
    !numbered || (!isSubmitSelected && (numbered.selected === undefined || (unnumbered?.first ?? 0) > numbered.last));
  const found = mayBeQuoted ? (unnumbered ?? numbered) : numbered;
  if (!found) return undefined;
  const rowsBelow = lines.slice(found.last + 1).filter((line) => !DECORATION_ONLY.test(line));
  if (rowsBelow.length > MAX_ROWS_BELOW) return undefined;

  return {
    text: readTextAbove(screenLines, found.first),
    options: found.labels.map((label) => (label === undefined ? undefined : parseOption(label))),
    selected: isSubmitSelected ? SUBMIT_ROW : found.selected,
    isNumbered: found === numbered,
  };
}

/** `row` is an option's label, followed by two or more spaces and its description if it has one. */
export function parseOption(row: string): MenuOption {
  const tick = TICK_BOX.exec(row)?.groups?.tick;
  const [label = '', ...rest] = row.replace(TICK_BOX, '').split(/\s{2,}/);
  // Framed text beside the options is a preview of the selected option, and does not describe the option on its row.
  const detail = rest.some((text) => BOX_DRAWING.test(text)) ? '' : rest.join(' ');
  return { label, detail, ...(tick !== undefined && { isTicked: tick !== ' ' }) };
}

/** Returns the row that submits a checklist, or -1. */
function findSubmitRow(lines: string[]): number {
  const lastBox = lines.findLastIndex((line) => /\[[ x✔✓]\] /.test(line));
  return lastBox < 0 ? -1 : lines.findIndex((line, y) => y > lastBox && SUBMIT_LABEL.test(line));
}

interface OptionRows {
  /** The rows of the first and the last option on the screen. */
  first: number;
  last: number;
  labels: (string | undefined)[];
  selected: number | undefined;
}

/**
 * Appends the indented rows below an option to its label. A row continues the text above it if it starts in the label's
 * column and its first word would not have fitted above. Any other row starts a description, after two spaces.
 */
function joinWrappedLabel(lines: string[], row: number, label: string): string {
  const width = Math.max(...lines.map(({ length }) => length)) - MAX_MARGIN;
  const column = (lines[row]?.length ?? 0) - label.length;
  let joined = label;
  for (let y = row; ; y++) {
    const line = lines[y] ?? '';
    const next = lines[y + 1] ?? '';
    const indent = next.search(/\S/);
    if (indent < column || NUMBERED_OPTION.test(next)) return joined;
    const [firstWord = ''] = next.trim().split(' ');
    const isWrapped = indent === column && line.length + 1 + firstWord.length > width;
    joined += `${isWrapped ? ' ' : '  '}${next.trim()}`;
  }
}

/**
 * Searches from the bottom up, because a command, a diff or a plan that the dialog quotes may contain a numbered list
 * too. A list that has scrolled need not start at 1, and counts only if something in it is selected.
 */
function findNumberedOptions(lines: string[], isSubmitSelected: boolean): OptionRows | undefined {
  const rows: { y: number; number: number; label: string; isMarked: boolean }[] = [];
  for (let y = lines.length - 1; y >= 0 && rows[0]?.number !== 1; y--) {
    // A list that has scrolled must not be joined to a list in the output above its frame.
    if (rows[0] && FRAME_TOP.test(lines[y] ?? '')) break;
    const { marker, number, label = '' } = NUMBERED_OPTION.exec(lines[y] ?? '')?.groups ?? {};
    if (!number) continue;
    if (rows[0] && rows[0].number !== Number(number) + 1) break;
    rows.unshift({
      y,
      number: Number(number),
      label: joinWrappedLabel(lines, y, label),
      isMarked: marker !== undefined,
    });
  }
  const first = rows[0];
  const last = rows.at(-1);
  if (!first?.number || !last) return undefined;
  const marked = rows.find(({ isMarked }) => isMarked);
  const isWhole = first.number === 1 && first !== last;
  if (!isWhole && !marked && !isSubmitSelected) return undefined;
  return {
    first: first.y,
    last: last.y,
    labels: [...Array(first.number - 1).fill(undefined), ...rows.map(({ label }) => label)],
    selected: marked && marked.number - 1,
  };
}

/**
 * Finds the row with the selection marker, and the rows next to it whose text starts in the same column. If the marker is
 * on a checklist's `submitRow`, the options are the tick boxes above that row.
 */
function findUnnumberedOptions(lines: string[], submitRow: number | undefined): OptionRows | undefined {
  const anchor = submitRow === undefined ? lines.findLastIndex((line) => MARKED_OPTION.test(line)) : submitRow - 1;
  const anchorLine = lines[anchor] ?? '';
  const column =
    submitRow === undefined ? MARKED_OPTION.exec(anchorLine)?.groups?.indent?.length : anchorLine.indexOf('[');
  if (column === undefined || column < 0) return undefined;
  const isOption = (y: number) => lines[y]?.search(/\S/) === column;
  let first = anchor;
  let last = anchor;
  while (isOption(first - 1)) first--;
  while (isOption(last + 1)) last++;
  const labels = lines.slice(first, last + 1).map((line) => line.slice(column));
  return first === last ? undefined : { first, last, labels, selected: anchor - first };
}

/** Returns the dialog's text above `row`. The text starts at the dialog's top border, or else after two empty rows. */
export function readTextAbove(lines: string[], row: number): string {
  const end = lines.slice(0, row).findLastIndex(Boolean) + 1;
  let start = end;
  const isStart = (y: number) => TOP_BORDER.test(lines[y - 1] ?? '') || (!lines[y - 1] && !lines[y - 2]);
  while (start > Math.max(end - MAX_TEXT_ROWS, 0) && !isStart(start)) start--;
  return plainText(lines.slice(start, end));
}

/** Joins rows of the screen, without their frames and without the rows that are only decoration. */
export function plainText(rows: string[]): string {
  return (
    rows
      // The second call strips a box that is nested in the dialog's own.
      .map((line) => stripFrame(stripFrame(line).trim()).trim())
      .filter((line) => !DECORATION_ONLY.test(line))
      .join('\n')
  );
}
