import { useHasMachines } from '@roam/dashboard/use-machines';
import { PULL_MARKS, STATE_MARKS } from '../list/row-line.tsx';
import { useSize } from '../ui/context.ts';
import { PagerView } from '../ui/pager-view.tsx';
import type { Paragraph } from '../ui/paragraphs.ts';
import { KeysFooter } from '../ui/prompt-footers.tsx';
import { useReader } from '../ui/use-reader.ts';
import { HELP_SECTIONS } from './help-text.ts';

/** On a narrower screen, what a key does goes below the key. */
const TWO_COLUMNS = 60;

const legend = (marks: Record<string, string | readonly [string, string?]>) =>
  Object.entries(marks)
    .map(([name, [mark]]) => `${mark}\u00a0${name}`)
    .join('  ');

function helpParagraphs(cols: number, hasMachines: boolean): Paragraph[] {
  const { unreachable: _, ...oneMachineMarks } = STATE_MARKS;
  const entry = ([keys, effect]: [string, string]): Omit<Paragraph, 'key'>[] =>
    cols >= TWO_COLUMNS
      ? [{ gutter: `  ${keys.padEnd(25)}`, text: effect }]
      : [
          { gutter: '  ', text: keys },
          { gutter: '    ', text: effect, style: { dimColor: true } },
        ];
  const section = (title: string, lines: Omit<Paragraph, 'key'>[]) => [
    { key: title, text: title, style: { bold: true } },
    ...lines.map((line, index) => ({ ...line, key: `${title} ${index}` })),
  ];
  return [
    ...Object.entries(HELP_SECTIONS).flatMap(([title, entries]) => section(title, entries.flatMap(entry))),
    ...section('Marks', [
      {
        gutter: '  ',
        text: legend({ unseen: '•', pinned: '★', process: '$', ...(hasMachines ? STATE_MARKS : oneMachineMarks) }),
      },
      { gutter: '  ', text: `Pull requests: ${legend(PULL_MARKS)}` },
    ]),
  ];
}

/** Lists the keys, starting at `section`. Any key that does not scroll closes it. */
export function HelpView({ section, onClose }: { section?: string; onClose(): void }) {
  const reader = useReader(helpParagraphs(useSize().cols, useHasMachines()), { start: section });
  return (
    <>
      <PagerView box={reader.box} lines={reader.lines} />
      <KeysFooter hints={[reader.position, 'Esc closes']} onKey={(key) => reader.handle(key) || onClose()} />
    </>
  );
}
