import { toText } from '@roam/protocol/frames';
import type { HistoryCutoff } from '../history/journal.ts';
import type { Journals } from '../history/journals.ts';
import type { Clock } from '../platform/clock.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';

/** Marks the present point in a session's history. A link without history shows nothing from before its cutoff. */
export async function cutoffNow(
  { journals, clock }: { journals: Journals; clock: Clock },
  session: ManagedSession,
): Promise<HistoryCutoff> {
  const { offset, cols, rows, payload } = await session.snapshot();
  const time = clock.now();
  const { screen: firstRow } = await journals.query(session.id, 'extent', { until: offset });
  return { offset, time, cols, rows, firstRow, snapshot: toText(payload) };
}
