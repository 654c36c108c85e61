import { toText } from '@roam/protocol/frames';
import type { Floor } from '../history/journal.ts';
import type { SessionHost } from '../host/holders/host.ts';
import type { Supervised } from '../sessions/managed-session.ts';

/** The present moment as a floor. */
export async function floorNow(session: Supervised, host: SessionHost): Promise<Floor> {
  const { offset, cols, rows, payload } = await session.snapshot();
  const time = Date.now();
  const { screen: firstRow } = await host.query(session.id, 'extent', { until: offset });
  return { offset, time, cols, rows, firstRow, snapshot: toText(payload) };
}
