import { PULL_MARKS, STATE_MARKS } from '../list/row-line.tsx';
import { useKeys, useSize } from '../ui/context.ts';
import { Hint } from '../ui/hint.tsx';
import { toLines } from '../ui/lines.tsx';
import { PagerView, usePager } from '../ui/pager-view.tsx';

const SECTIONS: Record<string, [string, string][]> = {
  Keys: [
    ['↑ ↓, Shift+↑ ↓', 'move; reorder'],
    ['Enter, →', 'attach; with text, dispatch; on a header, fold'],
    ['Shift+Enter, Alt+Enter', 'dispatch and attach; in a peek, interrupt and send'],
    ['Space, Esc', 'peek; close, clear or leave'],
    ['Alt+1…9, Alt+A', 'attach to that row; adopt a conversation'],
    ['Tab', 'browse agents; take a suggestion; peek in a filter'],
    ['Ctrl+N', 'next session that needs input, or else next row'],
    ['Ctrl+D, Ctrl+O, Ctrl+P', 'review and merge; open a shell there; processes'],
    ['Ctrl+S, Ctrl+T, Ctrl+R', 'grouping; pin; rename'],
    ['Ctrl+G, Ctrl+J, Ctrl+Y', 'write in $EDITOR; new line; bring cleared text back'],
    ['Ctrl+X', 'stop; again within 2 s, delete; on a header, all'],
    ['Ctrl+C', 'clear; twice, leave. Sessions keep running'],
    ['Ctrl+\\, ←', 'while attached: come back here; ← in an empty box'],
  ],
  Input: [
    ['@name, @repo, /skill', 'an agent or subagent; a repository; a skill'],
    ['s:STATE a:AGENT g:GROUP', 'filter; #123 or a link finds a pull request'],
  ],
  Peek: [
    ['y, n, 2 or 1,3; Enter', 'approve, deny or pick options'],
    ['Ctrl+K', "show a dialog's screen, and press keys in it"],
    ['!line, /command', 'run a shell command; send a command to the agent'],
    ['Alt+C, Alt+R', 'cancel an undelivered message; release a held one'],
  ],
};

const legend = (marks: Record<string, string | readonly [string, string?]>) =>
  Object.entries(marks)
    .map(([name, [mark]]) => `${mark}\u00a0${name}`)
    .join('  ');

export function HelpView({ onClose }: { onClose(): void }) {
  const { cols, rows } = useSize();
  const width = cols - 2;
  const lines = [
    ...Object.entries(SECTIONS).flatMap(([title, entries]) => [
      { text: title, bold: true },
      ...entries.flatMap(([keys, effect]) => toLines(`  ${keys.padEnd(25)}${effect}`, width)),
    ]),
    { text: 'Marks', bold: true },
    ...toLines(`  ${legend({ unseen: '•', pinned: '★', process: '$', ...STATE_MARKS })}`, width),
    ...toLines(`  Pull requests: ${legend(PULL_MARKS)}`, width),
  ];
  const pager = usePager(lines, rows - 3);
  useKeys((key) => (pager.position && pager.handle(key)) || onClose());
  return (
    <>
      <PagerView lines={pager.shown} />
      <Hint parts={[pager.position, 'Esc closes']} />
    </>
  );
}
