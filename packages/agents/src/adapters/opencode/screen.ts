// OpenCode draws a bar down the left of its input box, of its dialogs and of earlier prompts. Only colours show which
// option of a dialog is selected.

import type { Span } from '@roam/protocol/history';
import type { ScreenText } from '@roam/protocol/terminal';
import type { InputBox } from '../../adapter-api/input-box.ts';
import { type Menu, type MenuOption, parseOption, plainText, reviewPage, textField } from '../../adapter-api/menu.ts';

const BAR = /^ +┃/;
const BOX_BOTTOM = /^( +)╹(▀+)/;
const PLACEHOLDER = /^Ask anything/;
const TOAST = /┃ +(Failed to send prompt)/;

const COMMAND_ROW = /^ +┃ (\/\S+|No matching commands) .*┃/;

const BUTTONS = ['Allow once', 'Always allow', 'Reject'];
const NUMBERED_OPTION = /^(\d+)\. (.*)/;
const FORM_HINTS = /\benter (submit|confirm|toggle)\b.*\besc /;

/** Returns the first row of the block with a bar that ends at `last`. */
const blockTop = (lines: string[], last: number) => lines.findLastIndex((line, y) => y <= last && !BAR.test(line)) + 1;

/** The box has an empty row, the draft, an empty row, and a row that names the agent and the model. */
export function readBox({ lines, cursor, showsCursor }: ScreenText): InputBox | undefined {
  const bottom = lines.findLastIndex((line) => BOX_BOTTOM.test(line));
  const [edge = '', indent = ''] = BOX_BOTTOM.exec(lines[bottom] ?? '') ?? [];
  const top = blockTop(lines, bottom - 1);
  // A wide screen has a sidebar to the right of the box.
  const rows = lines
    .slice(top, Math.max(bottom, 0))
    .map((line) => line.slice(indent.length + 3, edge.length).trimEnd());
  // A panel leaves the box on the screen, but takes the cursor.
  if (!showsCursor || cursor.y < top || cursor.y >= bottom - 1 || !rows.at(-1)) return undefined;
  const text = rows.slice(0, -1).join('\n').trim();
  const isPlaceholder = PLACEHOLDER.test(text) && cursor.x === indent.length + 3;
  return { top, draft: isPlaceholder ? '' : text };
}

export function readCommandList({ lines }: ScreenText): string[] | undefined {
  const rows = lines.flatMap((line) => COMMAND_ROW.exec(line)?.[1] ?? []);
  return rows.length > 0 ? rows.filter((row) => row.startsWith('/')) : undefined;
}

/** A refused prompt shows only as a toast, at the top of the screen. */
export function lastTurn(lines: string[]): string[] {
  const output = lines.slice(lines.findLastIndex((line) => BAR.test(line) && !TOAST.test(line)) + 1);
  return [...output, '', ...lines.flatMap((line) => TOAST.exec(line)?.[1] ?? [])];
}

const barColour = (spans: Span[]) => spans.find(({ text }) => text.includes('┃'))?.foreground;

function readPermission(rows: string[], spans: Span[][]): Menu | undefined {
  const row = rows.findLastIndex((text) => text.startsWith(`${BUTTONS[0]} `));
  if (row < 0) return undefined;
  const labels = BUTTONS.filter((label) => rows[row]?.includes(label));
  const rowSpans = spans[row] ?? [];
  const highlighted = rowSpans
    .filter(({ background }) => background === barColour(rowSpans))
    .map(({ text }) => text.trim());
  const selected = labels.findIndex((label) => highlighted.includes(label));
  return {
    text: plainText(rows.slice(0, row)),
    options: labels.map((label) => ({ label, detail: '' })),
    selected: selected < 0 ? undefined : selected,
    isNumbered: false,
    kind: 'permission',
    keys: { next: ['Right'], previous: ['Left'] },
  };
}

function readForm(rows: string[], spans: Span[][], showsCursor: boolean): Menu | undefined {
  const hintRow = rows.findLastIndex((text) => FORM_HINTS.test(text));
  const body = rows.slice(0, hintRow < 0 ? undefined : hintRow);
  const first = body.findLastIndex((text) => text.startsWith('1. '));
  if (first < 0 && hintRow < 0) return undefined;
  if (first < 0 && !showsCursor) return { ...reviewPage(plainText(body)), kind: 'question' };
  if (first < 0) return { ...textField(plainText(body.slice(0, body.findLastIndex(Boolean)))), kind: 'question' };

  const options: MenuOption[] = [];
  let selected: number | undefined;
  for (const [y, text] of [...body.entries()].slice(first)) {
    const [, number, label = ''] = NUMBERED_OPTION.exec(text) ?? [];
    const last = options.at(-1);
    if (Number(number) === options.length + 1) {
      const numberColour = spans[y]?.find((span) => span.text.includes(`${number}.`))?.foreground;
      if (numberColour === barColour(spans[y] ?? [])) selected = options.length;
      options.push(parseOption(label));
    } else if (last) last.detail = `${last.detail} ${text}`.trim();
  }
  return {
    text: plainText(body.slice(0, first)),
    options,
    selected,
    isNumbered: true,
    kind: 'question',
    textOption: options.at(-1)?.label === 'Type your own answer' ? options.length - 1 : undefined,
    // The list does not scroll, so on a small screen the selection can be out of sight.
    keys: { usesDigits: true, enterText: ['Enter'], closeText: ['Enter'], submitTicks: ['Tab'] },
  };
}

/** A dialog is the last block with a bar, at the bottom of the screen. */
export function readDialog({ lines, spans = [], showsCursor }: ScreenText): Menu | undefined {
  const last = lines.findLastIndex(Boolean);
  if (!BAR.test(lines[last] ?? '')) return undefined;
  const top = blockTop(lines, last);
  const rows = lines.slice(top, last + 1).map((line) => line.replace(BAR, '').trim());
  return readPermission(rows, spans.slice(top)) ?? readForm(rows, spans.slice(top), showsCursor);
}
