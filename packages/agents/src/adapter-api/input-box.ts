// Finds an agent's input box on its screen, and the output of the last turn above the box.

import type { ScreenText } from '@roam/protocol/terminal';
import { matches, type Profile } from '../profile/schema.ts';

export interface InputBox {
  /** The row of the top border, or the box's first row if it has no border. */
  top: number;
  /** The text that has been typed and not sent. */
  draft: string;
  /** The reply that the agent suggests in the empty box. */
  suggestion?: string;
}

type RowRange = [first: number, last: number];

/** Returns the rows between the two borders that enclose the cursor. */
function findBorderedRows({ lines, cursor }: ScreenText, { input }: Profile): RowRange | undefined {
  const isBorder = (y: number) => matches(input.border, lines[y] ?? '');
  let rowInBox = cursor.y;
  // Some agents leave the cursor on an empty row below the box and its footer.
  if (input.footer_rows !== undefined && lines[cursor.y] === '') {
    const bottom = lines.findLastIndex((_, y) => isBorder(y));
    const footerRows = lines.slice(bottom + 1).filter(Boolean).length;
    if (bottom < cursor.y && footerRows <= input.footer_rows) rowInBox = bottom - 1;
  }
  let first = rowInBox;
  let last = rowInBox;
  while (first > 0 && !isBorder(first - 1)) first--;
  while (last < lines.length && !isBorder(last + 1)) last++;
  return first === 0 || last === lines.length ? undefined : [first, last];
}

/** Returns the rows from the last prompt marker down to the cursor, for an agent whose box has no border. */
function findBorderlessRows(
  { lines, solid, cursor, showsCursor }: ScreenText,
  { input }: Profile,
): RowRange | undefined {
  const first = lines.findLastIndex((line, y) => y <= cursor.y && matches(input.prompt, `${line} `));
  // A menu uses the same marker, but hides the cursor. An earlier prompt uses it too, but is drawn dim.
  if (!showsCursor || !matches(input.prompt, `${solid[first]} `) || cursor.x === 0) return undefined;
  // The later rows of a draft are either all indented, or else one long line that has wrapped.
  const laterRows = lines.slice(first + 1, cursor.y + 1);
  const isOneDraft = laterRows.every((line) => !/^\S/.test(line)) || laterRows.every(Boolean);
  return isOneDraft ? [first, cursor.y] : undefined;
}

/** Finds the box by the cursor, which tells the real box from text that looks like it, such as an earlier prompt. */
export function readInputBox(screen: ScreenText, profile: Profile): InputBox | undefined {
  const { lines, cursor } = screen;
  const { input } = profile;
  const range = input.border ? findBorderedRows(screen, profile) : findBorderlessRows(screen, profile);
  if (!range || input.prompt === undefined) return undefined;
  const [first, last] = range;
  // Rows come with trailing spaces trimmed, and most markers end in a space, so one is put back.
  const marker = new RegExp(input.prompt).exec(`${lines[first]} `)?.[0];
  if (marker === undefined) return undefined;

  const readText = (rows: string[]) =>
    rows
      .slice(first, last + 1)
      .join('\n')
      .slice(marker.length)
      .trim();
  // Hints and suggestions are drawn dim, so only the text that is not dim can have been typed.
  const allText = readText(lines);
  const solidText = readText(screen.solid.with(first, screen.solid[first]?.padEnd(marker.length) ?? ''));
  // An agent that draws its own cursor over the first letter of a hint makes that one letter solid.
  const isCursorOnHint =
    solidText.length === 1 && allText.length > 1 && cursor.y === first && cursor.x === marker.length;
  const isEmpty = isCursorOnHint || matches(input.placeholder, solidText.replace(/\s+/g, ' '));
  const draft = isEmpty ? '' : solidText;
  const isSuggestion = input.suggests && !draft && allText !== '' && !matches(input.hint, allText);
  const top = input.border === undefined ? first : first - 1;
  return { top, draft, ...(isSuggestion && { suggestion: allText.replace(/\s+/g, ' ') }) };
}

/** Returns the lines after the last prompt that the agent echoed. `above` are the lines above the input box. */
export function lastTurnLines(above: string[], { input }: Profile): string[] {
  return above.slice(above.findLastIndex((line) => matches(input.prompt, line)) + 1);
}

/** Returns the last paragraph whose first line matches the pattern, as one line and without the matched part. */
export function findLastParagraph(lines: string[], pattern: string | undefined): string | undefined {
  const start = lines.findLastIndex((line) => matches(pattern, line));
  if (pattern === undefined || start < 0) return undefined;
  const end = lines.findIndex((line, y) => y > start && line.trim() === '');
  const text = lines.slice(start, end < 0 ? undefined : end).join(' ');
  return text.replace(new RegExp(pattern), '').replace(/\s+/g, ' ').trim();
}
