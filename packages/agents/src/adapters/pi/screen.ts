// pi draws its input box and its dialogs in the same place, between the same two rules.

import type { ScreenText } from '@roam/protocol/terminal';
import type { InputBox } from '../../adapter-api/input-box.ts';
import { type Menu, plainText, readMenu, reviewPage, textField } from '../../adapter-api/menu.ts';

const RULE = /^──/;
const HINTS = /^ (↑↓ navigate|Tab\/←→ navigate|\S+ submit {2})/;
const SCROLL_POSITION = /^ +\((\d+)\/(\d+)\)$/;

function lastTwoRules(lines: string[]): [top: number, bottom: number] {
  // After a resize, an extension may go on drawing rules of the old width, which then take several rows.
  const bottom = lines.findLastIndex((line, y) => RULE.test(line) && !RULE.test(lines[y - 1] ?? ''));
  return [lines.findLastIndex((line, y) => y < bottom && RULE.test(line)), bottom];
}

/** The cursor is hidden, but it stays at the caret. A dialog begins with an empty row, and leaves the cursor at a row's end. */
export function readBox({ lines, cursor }: ScreenText): InputBox | undefined {
  const [top, bottom] = lastTwoRules(lines);
  const rows = lines.slice(top + 1, bottom);
  const hasCursor = top >= 0 && cursor.y > top && cursor.y < bottom && cursor.x < (lines[bottom]?.length ?? 0);
  const isDialog = (rows.length > 1 && rows[0] === '') || rows.some((row) => /^ +─{3}/.test(row) || HINTS.test(row));
  return hasCursor && !isDialog ? { top, draft: rows.join('\n').trim() } : undefined;
}

/** A long list shows a window of its options, and the position of the selected one. */
function withScrollPosition(menu: Menu, lines: string[]): Menu {
  const [, position, count] = lines.map((line) => SCROLL_POSITION.exec(line)).findLast(Boolean) ?? [];
  if (!count || menu.selected === undefined) return menu;
  const offset = Number(position) - 1 - menu.selected;
  const options = Array.from({ length: Number(count) }, (_, index) => menu.options[index - offset]);
  return { ...menu, options, selected: Number(position) - 1 };
}

export function readDialog({ lines }: ScreenText): Menu | undefined {
  const [top, bottom] = lastTwoRules(lines);
  const rows = lines.slice(top + 1, bottom);
  const readList = (listRows: string[]) => readMenu(listRows.map((row) => row.replace(/^ →/, ' ❯')));
  // pi's own list is looked for first, because the command above it may contain any of the texts below.
  const list = readList(rows);
  if (list && !list.isNumbered) return withScrollPosition(list, rows);

  const field = rows.findIndex((row) => /^>( |$)(?!\d+\. )/.test(row));
  if (field >= 0 && rows.some((row) => HINTS.test(row))) return textField(plainText(rows.slice(0, field)));
  if (rows.includes(' Ready to submit')) return { ...reviewPage(plainText(rows)), kind: 'question' };

  // The field for an answer of one's own has rules of its own, and is below the options.
  const menu = rows.includes(' Your answer:') ? readList(rows.slice(0, rows.indexOf(' Your answer:'))) : list;
  if (!menu) return undefined;
  // Only extensions number their options, and their keys do not follow the user's bindings.
  const keys = { next: ['Down'], previous: ['Up'], choose: ['Enter'], cancel: ['Escape'], enterText: ['Enter'] };
  return { ...menu, keys };
}
