// The list that chooses which part of an agent's work a review shows, and that leads to rewinding and forking.

import type { ReviewScope, Shown } from '@roam/dashboard/use-review-scope';
import type { Session } from '@roam/protocol/schemas';
import { promptLine, turnChangesText } from '@roam/protocol/turn-text';
import { countsText } from '@roam/protocol/work-text';
import type { ReactNode } from 'react';
import { localTime } from '../../output/agent-text.ts';
import { cell, clip } from '../../terminal/fit-text.ts';
import { type Actions, isCloseKey, runAction } from '../../terminal/keys.ts';
import { type Choice, ChoiceList, useChoice } from '../ui/choice-list.tsx';
import { useSize } from '../ui/context.ts';
import type { Line } from '../ui/lines.tsx';
import { noticeLines } from '../ui/notice-lines.ts';
import { FixedLines } from '../ui/pager-view.tsx';
import { KeysFooter } from '../ui/prompt-footers.tsx';
import type { TurnActions } from './use-turn-actions.tsx';

const COUNTS_WIDTH = 20;

interface Row extends Choice {
  shown?: Shown;
  /** Set if the row is a turn's end that has a checkpoint. */
  turn?: number;
}

const workOf = ({ changes }: Session) => (changes ? countsText(changes) : '');

/** Says what a review shows, unless that is all of the work. Two sessions stand side by side. */
export function scopeLines(
  session: Session,
  { shown, turn, lastLook }: ReviewScope,
  other: Session | undefined,
  width: number,
): Line[] {
  const look = { color: 'cyan' };
  if (other) {
    const half = Math.floor(width / 2) - 1;
    const pair = (text: (side: Session, sign: string) => string) =>
      `${cell(text(other, '-'), half)}  ${clip(text(session, '+'), half)}`;
    return [
      { text: pair((side, sign) => `${sign} ${side.name} (${side.agent}, ${side.state})`), ...look },
      { text: pair((side) => `  ${[workOf(side), side.summary].filter(Boolean).join(' · ')}`), dimColor: true },
    ];
  }
  if (turn)
    return [{ text: clip(`Turn ${turn.number}${turn.undone ? ', undone' : ''}: ${promptLine(turn)}`, width), ...look }];
  return shown.type === 'new' && lastLook
    ? [{ text: clip(`Since you last looked, at ${localTime(lastLook.time)}`, width), ...look }]
    : [];
}

function listRows({ turns, lastLook }: ReviewScope, others: Session[], width: number): Row[] {
  const digits = `${turns.list[0]?.number ?? 0}`.length;
  const promptWidth = Math.max(width - digits - COUNTS_WIDTH - 6, 10);
  const rows: (Row | false | null)[] = [
    { key: 'all', text: 'All changes', shown: { type: 'all' } },
    lastLook && { key: 'new', text: `Since you last looked, at ${localTime(lastLook.time)}`, shown: { type: 'new' } },
    ...turns.list.map(
      (turn): Row => ({
        key: `turn ${turn.number}`,
        heading: 'Turns',
        text: `${`${turn.number}`.padStart(digits)}  ${cell(`${turn.undone ? '(undone) ' : ''}${promptLine(turn)}`, promptWidth)}  ${turnChangesText(turn)}`,
        style: { dimColor: turn.undone },
        shown: { type: 'turn', number: turn.number },
        turn: turn.checkpoint ? turn.number : undefined,
      }),
    ),
    turns.hasEarlier && { key: 'earlier', heading: 'Turns', text: 'Earlier turns…' },
    !turns.hasEarlier &&
      turns.list.length > 0 && { key: 'start', heading: 'Turns', text: `${'0'.padStart(digits)}  The start`, turn: 0 },
    ...others.map(
      (other): Row => ({
        key: other.id,
        heading: 'Compare with',
        text: `${other.name}  ${workOf(other)}`,
        shown: { type: 'against', id: other.id },
      }),
    ),
  ];
  return rows.filter((row) => !!row);
}

interface TurnListProps {
  session: Session;
  scope: ReviewScope;
  others: Session[];
  actions: TurnActions;
  notice: ReactNode;
  onClose(): void;
}

export function TurnList({ session, scope, others, actions, notice, onClose }: TurnListProps) {
  const width = useSize().cols - 2;
  const { error, lastRewind, loadEarlier } = scope.turns;
  const rows = listRows(scope, others, width);
  const { chosen, handle } = useChoice(rows);
  const turn = chosen?.turn;
  const mayRewind = !session.archivedAt;
  const mayFork = turn !== undefined || chosen?.key === 'all';

  const keys: Actions = {
    enter() {
      if (chosen?.key === 'earlier') return loadEarlier();
      if (!chosen?.shown) return;
      scope.show(chosen.shown);
      return onClose();
    },
    w: () => mayRewind && turn !== undefined && actions.rewind(turn),
    z: () => mayRewind && lastRewind && actions.rewind('undo'),
    f: () => mayFork && actions.fork(turn),
    t: onClose,
  };
  const hints = [
    chosen?.key !== 'start' && 'Enter shows',
    mayRewind && turn !== undefined && 'w rewinds',
    mayFork && 'f forks',
    mayRewind && lastRewind !== null && 'z undoes the rewind',
    'Esc closes',
  ];
  return (
    <>
      <FixedLines lines={[{ text: clip(session.name, width), bold: true }, ...noticeLines({ error }, width)]} />
      <ChoiceList choices={rows} chosen={chosen} empty={[]} />
      {notice}
      {actions.footer ?? (
        <KeysFooter
          hints={hints}
          onKey={(key) => runAction(keys, key) || (isCloseKey(key) ? onClose() : handle(key))}
        />
      )}
    </>
  );
}
