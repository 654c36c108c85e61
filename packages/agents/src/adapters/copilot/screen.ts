import type { ScreenText } from '@roam/protocol/terminal';
import { type InputBox, readInputBox } from '../../adapter-api/input-box.ts';
import {
  labelsOf,
  type Menu,
  type MenuOption,
  plainText,
  planMenu,
  readMenu,
  textField,
} from '../../adapter-api/menu.ts';
import type { Profile } from '../../profile/schema.ts';
import { OTHER_OPTION } from './hooks.ts';

const FORM_HINTS = /^ (↑\/↓ (select|adjust)|enter accept)/;
const FORM_OPTION = /^ (?<marker>[❯ ]) (?:(?<tick>[•✓]) )?(?<label>\S.*)$/;
const PLAN_CHOICES = /^(Accept plan|Exit (to \w+ execution|plan) mode)/;
const FIELD_BORDER = /^ (─{3}|╻▄)/;
/** The conversation's rows end in a scroll bar, once it is longer than the screen. */
const SCROLL_BAR = / +┃$/;

/** Returns the row with a form's hints, or -1 if no form is open. */
const findForm = (lines: string[]) => lines.findLastIndex((line) => FORM_HINTS.test(line));

/** The field for an answer of one's own looks just like the input box. */
export function readBox(screen: ScreenText, profile: Profile): InputBox | undefined {
  if (findForm(screen.lines) >= 0) return undefined;
  const box = readInputBox(screen, profile);
  return box && { ...box, draft: box.draft.replace(/^┃/gm, '').trim() };
}

/** In vim's normal mode, Copilot drops a paste. */
export function keysBeforePaste({ lines }: ScreenText): string[] | undefined {
  return lines.some((line) => line.startsWith(' -- NORMAL -- ')) ? ['i'] : undefined;
}

/** A form's options have no numbers. If the form has several fields, a row of tabs has the current one in brackets. */
function readForm(lines: string[], hintRow: number): Menu {
  const top = lines.findLastIndex((line, y) => y < hintRow && /^─{3}/.test(line));
  const rows = lines.slice(top < 0 ? 1 : top + 1, hintRow);
  const tabs = rows
    .find((row) => /^ .*\[.+\]/.test(row) && row.trim().includes('  '))
    ?.trim()
    .split(/ {2,}/);
  const page = tabs?.findIndex((tab) => /^\[.*\]$/.test(tab));
  const common = { kind: 'question' as const, page: page === -1 ? undefined : page };

  const fieldTop = rows.findIndex((row) => FIELD_BORDER.test(row));
  if (fieldTop >= 0) return { ...textField(plainText(rows.slice(0, fieldTop))), ...common };
  const last = rows.findLastIndex(Boolean);
  const first = rows.findLastIndex((row, y) => y <= last && !FORM_OPTION.test(row)) + 1;
  const parsed = rows.slice(first, last + 1).map((row) => FORM_OPTION.exec(row)?.groups ?? {});
  const options = parsed.map(
    ({ tick, label = '' }): MenuOption => ({
      label: label.startsWith('Other (type your answer') ? OTHER_OPTION : label,
      detail: '',
      ...(tick && { isTicked: tick === '✓' }),
    }),
  );
  const selected = parsed.findIndex(({ marker }) => marker === '❯');
  return {
    ...common,
    text: plainText(rows.slice(0, first)),
    options,
    selected: selected < 0 ? undefined : selected,
    isNumbered: false,
    textOption: options.at(-1)?.label === OTHER_OPTION ? options.length - 1 : undefined,
    keys: { submitTicks: ['Enter'] },
  };
}

/** A long label wraps to the column of the numbers, so it would not be seen to continue. */
function indentWrappedLabels(lines: string[]): string[] {
  const firstOption = lines.findLastIndex((line) => /^│ [❯ ]? ?1\. /.test(line));
  const isContinuation = (line: string, y: number) =>
    firstOption >= 0 && y > firstOption && /^│ {2,3}(?!\d+\. )\S/.test(line);
  return lines.map((line, y) => (isContinuation(line, y) ? line.replace(/^│ +/, '│      ') : line));
}

export function readDialog(screen: ScreenText): Menu | undefined {
  const lines = screen.lines.map((line) => line.replace(SCROLL_BAR, ''));
  const hintRow = findForm(lines);
  if (hintRow >= 0) return readForm(lines, hintRow);

  const menu = readMenu(indentWrappedLabels(lines));
  if (!menu) return undefined;
  const labels = labelsOf(menu);
  if (labels.some((label) => PLAN_CHOICES.test(label))) return { ...planMenu(menu, PLAN_CHOICES), kind: 'permission' };
  if (!/^Do you want to (?!trust|remember)/m.test(menu.text)) return menu;
  // "No, and tell Copilot…" is a text field, where Enter does nothing until something is typed.
  const options = menu.options.map((option) =>
    option?.label.startsWith('No, and tell') ? { ...option, keys: ['Escape'] } : option,
  );
  return { ...menu, options, kind: 'permission' };
}
