import { useAdoption } from '@roam/dashboard/use-adoption';
import { useMachines } from '@roam/dashboard/use-machines';
import type { SavedConversation } from '@roam/protocol/conversation';
import { LOCAL_MACHINE, qualifiedName } from '@roam/protocol/machine-text';
import { formatLastActive } from '@roam/protocol/session-text';
import { clampSize } from '@roam/protocol/terminal';
import { useState } from 'react';
import { cell, clip } from '../../terminal/fit-text.ts';
import { withTilde } from '../list/row-line.tsx';
import { useKeys, useSize } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import { Hint } from '../ui/hint.tsx';
import { type Line, toLines } from '../ui/lines.tsx';
import { noticeLines } from '../ui/notice-lines.ts';
import { PagerView } from '../ui/pager-view.tsx';
import { TextBox, useText } from '../ui/text-box.tsx';

/** The rows taken by the dashboard's heading, the input box and the hints. */
const FRAME_ROWS = 6;

function conversationRow(conversation: SavedConversation, isSelected: boolean, width: number): Line {
  const { title, agent, cwd } = conversation;
  const cells = [
    cell(title, Math.floor(width * 0.45)),
    cell(agent, 8),
    cell(formatLastActive(conversation, Date.now()), 11),
    withTilde(cwd),
  ];
  const text = clip(`${isSelected ? '❯' : ' '} ${cells.join('  ')}`, width);
  return { text, bold: isSelected, color: isSelected ? 'cyan' : undefined };
}

/** Lists the conversations that began outside roam, and adopts one. */
export function AdoptView({ controls: { list, notices, noticeHeight }, notice, onClose }: ViewProps) {
  const size = useSize();
  const width = size.cols - 2;
  const [filter, setFilter] = useState('');
  const [wantedIndex, setIndex] = useState(0);
  const [wantsWorktree, setWantsWorktree] = useState(false);
  const [isAdopting, setAdopting] = useState(false);
  const box = useText(filter, (text) => {
    setFilter(text);
    setIndex(0);
  });
  const machines = useMachines().flatMap(({ name, reachable }) => (reachable ? name : []));
  const [machine, setMachine] = useState(LOCAL_MACHINE);
  const nextMachine = machines[machines.indexOf(machine) + 1] ?? LOCAL_MACHINE;
  const { conversations = [], warnings, error, adopt, refusedId, emptyText } = useAdoption(filter, machine);
  const index = Math.max(Math.min(wantedIndex, conversations.length - 1), 0);
  const chosen = conversations[index];
  const copyChanges = wantsWorktree && chosen?.inRepository === true;
  const mayForce = chosen !== undefined && chosen.id === refusedId;

  async function adoptChosen(force = false): Promise<void> {
    if (!chosen || isAdopting) return;
    setAdopting(true);
    notices.show({ text: 'Adopting…' });
    const session = await notices.attempt(adopt(chosen, { copyChanges, force, size: clampSize(size) }));
    setAdopting(false);
    if (!session) return;
    notices.show({ text: `Adopted “${qualifiedName(session)}”.`, lines: session.warnings });
    list.selectUnlessPeeking(session.id);
    onClose();
  }

  const head: Line[] = [
    {
      text: `Adopt a conversation${machine === nextMachine ? '' : ` on ${machine}`}${chosen ? `  ${index + 1} of ${conversations.length}` : ''}`,
      bold: true,
    },
    ...warnings.flatMap((warning) => toLines(warning, width, { color: 'yellow' })),
  ];
  const count = Math.max(size.rows - FRAME_ROWS - head.length - noticeHeight, 1);
  const top = Math.max(index + 1 - count, 0);
  const rows = conversations.slice(top, top + count).map((one) => conversationRow(one, one === chosen, width));
  const empty = error ? noticeLines({ error }, width) : toLines(emptyText, width);

  useKeys((key) => {
    const steps = new Map(Object.entries({ up: -1, down: 1, pageup: -count, pagedown: count })).get(key.name);
    if (steps !== undefined) return setIndex(Math.max(index + steps, 0));
    if (key.name === 'enter') return adoptChosen();
    if (key.name === 'alt+a' && mayForce) return adoptChosen(true);
    if (key.name === 'alt+o') return setMachine(nextMachine);
    if (key.name === 'tab') return setWantsWorktree(!wantsWorktree);
    if (key.name === 'escape' || key.name === 'ctrl+c') return onClose();
    return box.handle(key);
  });

  const hints = [
    chosen && `Enter adopts it ${copyChanges ? 'into a new worktree, with its changes' : 'in its folder'}`,
    mayForce && 'Alt+A adopts it anyway',
    chosen?.inRepository && (copyChanges ? 'Tab: in its folder' : 'Tab: into a worktree'),
    machine !== nextMachine && `Alt+O looks on ${nextMachine}`,
    '↑↓ choose',
    'Esc closes',
  ];
  return (
    <>
      <PagerView lines={[...head, ...(chosen ? rows : empty)]} />
      {notice}
      <TextBox state={box} placeholder="Filter by prompt, agent or folder" />
      <Hint parts={hints} />
    </>
  );
}
