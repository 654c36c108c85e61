// A rewind deletes no turn. Each turn names the one that it follows, so the turns form a tree, and a rewind picks a path.

import type { TurnRecord } from '../../platform/database/records/turn.ts';

type Turn = Pick<TurnRecord, 'number' | 'parent' | 'startedAt' | 'endedAt'>;

/** The numbers of the turns that lead up to `last`, with `last` itself. `turns` are all of a session's, oldest first. */
export function lineageOf(turns: Turn[], last: number): Set<number> {
  const lineage = new Set<number>();
  let next = last;
  for (const { number, parent } of turns.toReversed()) {
    if (number !== next) continue;
    lineage.add(number);
    next = parent;
  }
  return lineage;
}

/** The times of the turns that do not lead up to `last`. Each begins where the turn before it ends, since a prompt is older than its turn. */
export function timesOutside(turns: Turn[], last: number, createdAt: number): { from: number; to: number }[] {
  const lineage = lineageOf(turns, last);
  const ranges: { from: number; to: number }[] = [];
  let previousEnd = createdAt;
  for (const { number, startedAt, endedAt = startedAt } of turns) {
    const latest = ranges.at(-1);
    if (!lineage.has(number) && latest?.to === previousEnd) latest.to = endedAt;
    else if (!lineage.has(number)) ranges.push({ from: previousEnd + 1, to: endedAt });
    previousEnd = endedAt;
  }
  return ranges;
}
