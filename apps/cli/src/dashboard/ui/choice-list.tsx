import { useRef, useState } from 'react';
import { clip } from '../../terminal/fit-text.ts';
import type { Key } from '../../terminal/keys.ts';
import { useSize } from './context.ts';
import type { Line, Style } from './lines.tsx';
import { FixedLines, PagerView } from './pager-view.tsx';
import { highlight } from './paragraphs.ts';
import { useMeasuredHeight } from './use-measured-height.ts';

export interface Choice {
  key: string;
  text: string;
  style?: Style;
  /** Shown once, above the choices that share it. */
  heading?: string;
  /** Text to highlight. */
  search?: string;
  /** Dim lines that are shown with the choice. */
  above?: string[];
  below?: string[];
}

/** The selection in a list. It stays on its choice when the list is reordered, so that Enter acts on what the user saw. */
export function useChoice<Item extends { key: string }>(items: Item[]) {
  const page = Math.max(useSize().rows - 8, 1);
  const [last, setLast] = useState<{ key?: string; index: number }>({ index: 0 });
  const keyed = items.findIndex(({ key }) => key === last.key);
  const index = keyed < 0 ? Math.max(Math.min(last.index, items.length - 1), 0) : keyed;
  const chosen = items[index];
  if (chosen && (chosen.key !== last.key || index !== last.index)) setLast({ key: chosen.key, index });

  const steps = new Map(Object.entries({ up: -1, 'ctrl+p': -1, down: 1, 'ctrl+n': 1, pageup: -page, pagedown: page }));
  return {
    chosen,
    /** Selects a choice, or else the first one. */
    choose: (key?: string) => setLast({ key, index: 0 }),
    /** Returns whether it used the key. */
    handle({ name }: Key): boolean {
      const step = steps.get(name);
      if (step) setLast({ index: Math.max(index + step, 0) });
      return step !== undefined;
    },
  };
}

interface ChoiceListProps {
  choices: Choice[];
  chosen: Pick<Choice, 'key'> | undefined;
}

/** A heading, a choice, or a line that is shown with a choice. */
type Row = string | (Choice & { isAside?: boolean });

/** Returns the lines in view. The list scrolls as little as possible to show the selection and the line above it. */
function useChoiceLines({ choices, chosen }: ChoiceListProps, height: number): Line[] {
  const width = useSize().cols - 2;
  const top = useRef(0);
  const rows = choices.flatMap((choice, index): Row[] => {
    const { heading, above = [], below = [] } = choice;
    const aside = (text: string) => ({ key: choice.key, heading, text, style: { dimColor: true }, isAside: true });
    const headings = heading && heading !== choices[index - 1]?.heading ? [heading] : [];
    return [...headings, ...above.map(aside), choice, ...below.map(aside)];
  });
  const isOfChosen = (row: Row) => typeof row !== 'string' && row.key === chosen?.key;
  const isChosen = (row: Row) => typeof row !== 'string' && row.key === chosen?.key && !row.isAside;
  const at = rows.findIndex(isChosen);
  const [start, end] = [rows.findIndex(isOfChosen) - 1, rows.findLastIndex(isOfChosen) + 1];
  const showingAll = Math.max(Math.min(top.current, start, rows.length - height), end - height);
  top.current = Math.max(Math.min(showingAll, at - 1), at + 1 - Math.max(height, 1), 0);
  const shown = rows.slice(top.current, top.current + height);
  // Keep a heading in view while its choices scroll under it.
  const [first, second] = shown;
  if (typeof first === 'object' && first.heading && top.current < at)
    shown[0] = typeof second === 'string' ? '' : first.heading;
  return shown.map((row) => {
    if (typeof row === 'string') return { text: clip(row, width), bold: true };
    const [text] = highlight([clip(row.text, width - 2)], row.search ?? '');
    return isChosen(row) ? { text: `❯ ${text}`, color: 'cyan', bold: true } : { ...row.style, text: `  ${text}` };
  });
}

/** A list that fills the free rows of the screen. It shows `empty` while it has no choices. */
export function ChoiceList({ empty, ...list }: ChoiceListProps & { empty: Line[] }) {
  const [box, height] = useMeasuredHeight();
  const lines = useChoiceLines(list, height);
  return <PagerView box={box} lines={list.choices.length > 0 ? lines : empty} />;
}

/** A list in a footer, which takes at most a third of the screen. */
export function ShortChoiceList(list: ChoiceListProps) {
  return <FixedLines lines={useChoiceLines(list, Math.ceil(useSize().rows / 3))} />;
}
