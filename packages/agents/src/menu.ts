// Reads a dialog off the screen: its options, the one that is selected, and the text above them.

export interface Menu {
  text: string;
  options: string[];
  /** The description beside or under each option. It is empty for an option that has none. */
  details: string[];
  /** The index of the option that has the selection marker, if any has. */
  selected: number | undefined;
  isNumbered: boolean;
}

/** Hints and previews may follow the options. With more rows than this below it, a menu is old output. */
const MAX_ROWS_BELOW = 12;
const MAX_TEXT_ROWS = 60;
/** How many columns short of the widest line an agent may wrap its text. */
const MAX_MARGIN = 4;

const NUMBERED_OPTION = /^\s*(?<marker>[❯›●>▶→]\s*)?(?<number>\d{1,2})[.)]\s+(?<label>\S.*)$/;
const MARKED_OPTION = /^(?<indent>\s+[❯›]\s{1,3})\S/;
/** A settings menu can show a tick between the marker and the label, for the value that is in force. */
const TICK = /(?<=^[\s❯›]+)✔/;
const TOP_BORDER = /^\s?[─╭]─{10}/;
const BOX_DRAWING = /[\u2500-\u257f]/;
const DECORATION_ONLY = /^[\s─╌╭╮╰╯│▄▀▲▼]*$/;

/** Removes the sides of a box that is drawn around a dialog, without moving the text to other columns. */
const stripFrame = (line: string) => line.replace(/^(\s?)│(.*?)\s*│$/, '$1 $2').trimEnd();

export function readMenu(screenLines: string[]): Menu | undefined {
  const lines = screenLines.map(stripFrame);
  const numbered = findNumberedOptions(lines);
  let found = numbered;
  // A numbered list with nothing selected may be quoted text, so a menu without numbers takes priority over it.
  if (numbered?.selected === undefined)
    found = findUnnumberedOptions(lines.map((line) => line.replace(TICK, ' '))) ?? numbered;
  if (!found) return undefined;
  const rowsBelow = lines.slice(found.last + 1).filter((line) => !DECORATION_ONLY.test(line));
  if (rowsBelow.length > MAX_ROWS_BELOW) return undefined;

  const { first, labels, selected } = found;
  const columns = labels.map((label) => label.split(/\s{2,}/));
  const options = columns.map(([label = '']) => label);
  // Framed text beside the options is a preview of the selected option, and does not describe the option on its row.
  const details = columns.map(([, ...rest]) => rest.join(' ')).map((text) => (BOX_DRAWING.test(text) ? '' : text));
  return { text: readTextAbove(screenLines, first), options, details, selected, isNumbered: found === numbered };
}

interface OptionRows {
  /** The rows of the first and the last option. */
  first: number;
  last: number;
  /** Each option's label, followed by two or more spaces and its description if it has one. */
  labels: string[];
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

/** Searches from the bottom up, because a command or a diff that the dialog quotes may contain a numbered list too. */
function findNumberedOptions(lines: string[]): OptionRows | undefined {
  const rows: { y: number; number: number; label: string; isMarked: boolean }[] = [];
  for (let y = lines.length - 1; y >= 0 && rows[0]?.number !== 1; y--) {
    const { marker, number, label = '' } = NUMBERED_OPTION.exec(lines[y] ?? '')?.groups ?? {};
    if (!number) continue;
    if (rows[0] && rows[0].number !== Number(number) + 1) return undefined;
    rows.unshift({
      y,
      number: Number(number),
      label: joinWrappedLabel(lines, y, label),
      isMarked: marker !== undefined,
    });
  }
  const first = rows[0];
  const last = rows.at(-1);
  if (first?.number !== 1 || !last || first === last) return undefined;
  const selected = rows.findIndex(({ isMarked }) => isMarked);
  return {
    first: first.y,
    last: last.y,
    labels: rows.map(({ label }) => label),
    selected: selected < 0 ? undefined : selected,
  };
}

/** Finds the row with the selection marker, and the rows next to it whose text starts in the same column. */
function findUnnumberedOptions(lines: string[]): OptionRows | undefined {
  const marked = lines.findLastIndex((line) => MARKED_OPTION.test(line));
  const column = MARKED_OPTION.exec(lines[marked] ?? '')?.groups?.indent?.length;
  if (column === undefined) return undefined;
  const isOption = (y: number) => lines[y]?.search(/\S/) === column;
  let first = marked;
  let last = marked;
  while (isOption(first - 1)) first--;
  while (isOption(last + 1)) last++;
  const labels = lines.slice(first, last + 1).map((line) => line.slice(column));
  return first === last ? undefined : { first, last, labels, selected: marked - first };
}

/** Returns the dialog's text above `row`. The text starts at the dialog's top border, or else after two empty rows. */
export function readTextAbove(lines: string[], row: number): string {
  const end = lines.slice(0, row).findLastIndex(Boolean) + 1;
  let start = end;
  const isStart = (y: number) => TOP_BORDER.test(lines[y - 1] ?? '') || (!lines[y - 1] && !lines[y - 2]);
  while (start > Math.max(end - MAX_TEXT_ROWS, 0) && !isStart(start)) start--;
  return (
    lines
      .slice(start, end)
      // The second call strips a box that is nested in the dialog's own.
      .map((line) => stripFrame(stripFrame(line).trim()).trim())
      .filter((line) => !DECORATION_ONLY.test(line))
      .join('\n')
  );
}
