import type { ScreenText } from '@roam/protocol/terminal';
import { matches, type Profile } from './profile/schema.ts';

export interface InputBox {
  /** The row of its upper edge. */
  top: number;
  /** What is typed in it. */
  draft: string;
  /** The reply that the agent suggests there. */
  suggestion?: string;
}

type Rows = [first: number, last: number];

function borderedRows({ lines, cursor }: ScreenText, { input }: Profile): Rows | undefined {
  const isBorder = (y: number) => matches(input.border, lines[y] ?? '');
  let anchor = cursor.y;
  if (input.footer_rows !== undefined && lines[anchor] === '') {
    const bottom = lines.findLastIndex((_, y) => isBorder(y));
    if (bottom < cursor.y && lines.slice(bottom + 1).filter(Boolean).length <= input.footer_rows) anchor = bottom - 1;
  }
  let [first, last] = [anchor, anchor];
  while (first > 0 && !isBorder(first - 1)) first--;
  while (last < lines.length && !isBorder(last + 1)) last++;
  return first === 0 || last === lines.length ? undefined : [first, last];
}

/**
 * With no border, the rows after the prompt's are indented, or else one wrapped line. A menu hides the cursor, and an
 * earlier prompt is dim.
 */
function bareRows({ lines, solid, cursor, showsCursor }: ScreenText, { input }: Profile): Rows | undefined {
  const first = lines.findLastIndex((line, y) => y <= cursor.y && matches(input.prompt, `${line} `));
  const others = lines.slice(first + 1, cursor.y + 1);
  const isOneText = others.every((line) => !/^\S/.test(line)) || others.every(Boolean);
  if (!showsCursor || !matches(input.prompt, `${solid[first]} `) || cursor.x === 0 || !isOneText) return undefined;
  return [first, cursor.y];
}

/** Finds the box that the cursor is in. Text that only looks like one, such as an earlier prompt, has no cursor. */
export function readInputBox(screen: ScreenText, profile: Profile): InputBox | undefined {
  const { lines, cursor } = screen;
  const { input } = profile;
  const rows = (input.border ? borderedRows : bareRows)(screen, profile);
  if (!rows) return undefined;
  const [first, last] = rows;
  // Rows come trimmed, and most prompts end in a space.
  const [prompt] = (input.prompt !== undefined && new RegExp(input.prompt).exec(`${lines[first]} `)) || [];
  if (prompt === undefined) return undefined;

  const textIn = (rows: string[]) =>
    rows
      .slice(first, last + 1)
      .join('\n')
      .slice(prompt.length)
      .trim();
  const [shown, solid] = [
    textIn(lines),
    textIn(screen.solid.with(first, screen.solid[first]?.padEnd(prompt.length) ?? '')),
  ];
  // A drawn cursor makes the first letter of a dim hint solid.
  const isHint = solid.length === 1 && shown.length > 1 && cursor.y === first && cursor.x === prompt.length;
  const isEmpty = isHint || matches(input.placeholder, solid.replace(/\s+/g, ' '));
  const draft = isEmpty ? '' : solid;
  const isSuggestion = input.suggests && !draft && shown !== '' && !matches(input.hint, shown);
  const top = first - Number(input.border !== undefined);
  return { top, draft, ...(isSuggestion && { suggestion: shown.replace(/\s+/g, ' ') }) };
}

/** The lines between the last prompt that the agent echoed and its input box. */
export function lastTurnLines({ lines }: ScreenText, box: InputBox, { input }: Profile): string[] {
  const above = lines.slice(0, box.top);
  return above.slice(above.findLastIndex((line) => matches(input.prompt, line)) + 1);
}

/** The last paragraph that starts with the pattern, without it. */
export function paragraphAt(lines: string[], pattern: string | undefined): string | undefined {
  const start = lines.findLastIndex((line) => matches(pattern, line));
  if (pattern === undefined || start < 0) return undefined;
  const end = lines.indexOf('', start);
  const text = lines.slice(start, end < 0 ? undefined : end).join(' ');
  return text.replace(new RegExp(pattern), '').replace(/\s+/g, ' ').trim();
}
