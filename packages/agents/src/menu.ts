// Reads a dialog off the screen: its options, the one that is selected, and the text above them.

export interface Menu {
  text: string;
  options: string[];
  /** What stands beside or under each option, if anything does. */
  details: string[];
  /** An index into `options`, if one of them is marked. */
  selected: number | undefined;
  isNumbered: boolean;
}

/** Hints and previews may follow the options. More than this, and the menu is an old one. */
const MAX_ROWS_BELOW = 12;
const MAX_TEXT_ROWS = 60;
const MAX_MARGIN = 4;

const NUMBERED = /^\s*(?<marker>[❯›●>▶→]\s*)?(?<number>\d{1,2})[.)]\s+(?<label>\S.*)$/;
const MARKED = /^(?<indent>\s+[❯›]\s{1,3})\S/;
/** Claude Code ticks the setting that is in force, between the marker and the label. */
const TICK = /(?<=^[\s❯›]+)✔/;
const UPPER_EDGE = /^\s?[─╭]─{10}/;
const FRAME = /[\u2500-\u257f]/;
const DECORATION = /^[\s─╌╭╮╰╯│▄▀▲▼]*$/;

/** Some agents draw a box around a dialog. Columns stay where they are. */
const unframe = (line: string) => line.replace(/^(\s?)│(.*?)\s*│$/, '$1 $2').trimEnd();

export function readMenu(screenLines: string[]): Menu | undefined {
  const lines = screenLines.map(unframe);
  const numbered = numberedOptions(lines);
  const found =
    numbered?.selected === undefined
      ? (markedOptions(lines.map((line) => line.replace(TICK, ' '))) ?? numbered)
      : numbered;
  if (!found || lines.slice(found.last + 1).filter((line) => !DECORATION.test(line)).length > MAX_ROWS_BELOW) {
    return undefined;
  }
  const { first, labels, selected } = found;
  const columns = labels.map((label) => label.split(/\s{2,}/));
  const options = columns.map(([label = '']) => label);
  // What has a frame is a preview of the selected option, and says nothing of the one that it stands beside.
  const details = columns.map(([, ...rest]) => rest.join(' ')).map((text) => (FRAME.test(text) ? '' : text));
  return { text: textAbove(screenLines, first), options, details, selected, isNumbered: found === numbered };
}

interface Found {
  first: number;
  last: number;
  /** Two spaces part a label from its description. */
  labels: string[];
  selected: number | undefined;
}

/** A label goes on in its own column below, if the next word had no room. Otherwise what is there describes it. */
function unwrapped(lines: string[], row: number, label: string): string {
  const width = Math.max(...lines.map(({ length }) => length)) - MAX_MARGIN;
  const column = (lines[row]?.length ?? 0) - label.length;
  let whole = label;
  for (let y = row; ; y++) {
    const [line = '', next = ''] = [lines[y], lines[y + 1]];
    const indent = next.search(/\S/);
    if (indent < column || NUMBERED.test(next)) return whole;
    const [word = ''] = next.trim().split(' ');
    const goesOn = indent === column && line.length + 1 + word.length > width;
    whole += `${goesOn ? ' ' : '  '}${next.trim()}`;
  }
}

/** From the bottom up, since a command or a diff that the dialog quotes may hold a list of its own. */
function numberedOptions(lines: string[]): Found | undefined {
  const rows: { y: number; number: number; label: string; isMarked: boolean }[] = [];
  for (let y = lines.length - 1; y >= 0 && rows[0]?.number !== 1; y--) {
    const { marker, number, label = '' } = NUMBERED.exec(lines[y] ?? '')?.groups ?? {};
    if (!number) continue;
    if (rows[0] && rows[0].number !== Number(number) + 1) return undefined;
    rows.unshift({ y, number: Number(number), label: unwrapped(lines, y, label), isMarked: marker !== undefined });
  }
  const [first, last] = [rows[0], rows.at(-1)];
  if (first?.number !== 1 || !last || first === last) return undefined;
  const selected = rows.findIndex(({ isMarked }) => isMarked);
  return {
    first: first.y,
    last: last.y,
    labels: rows.map(({ label }) => label),
    selected: selected < 0 ? undefined : selected,
  };
}

/** Options with no numbers: the marked row, and the rows around it whose text starts in the same column. */
function markedOptions(lines: string[]): Found | undefined {
  const marked = lines.findLastIndex((line) => MARKED.test(line));
  const column = MARKED.exec(lines[marked] ?? '')?.groups?.indent?.length;
  if (column === undefined) return undefined;
  const isOption = (y: number) => lines[y]?.search(/\S/) === column;
  let [first, last] = [marked, marked];
  while (isOption(first - 1)) first--;
  while (isOption(last + 1)) last++;
  const labels = lines.slice(first, last + 1).map((line) => line.slice(column));
  return first === last ? undefined : { first, last, labels, selected: marked - first };
}

/** The text that ends above this row, from the dialog's upper edge or, with none, from two empty rows. */
export function textAbove(lines: string[], row: number): string {
  const end = lines.slice(0, row).findLastIndex(Boolean) + 1;
  let start = end;
  const isStart = (y: number) => UPPER_EDGE.test(lines[y - 1] ?? '') || (!lines[y - 1] && !lines[y - 2]);
  while (start > Math.max(end - MAX_TEXT_ROWS, 0) && !isStart(start)) start--;
  return lines
    .slice(start, end)
    .map((line) => unframe(unframe(line).trim()).trim())
    .filter((line) => !DECORATION.test(line))
    .join('\n');
}
