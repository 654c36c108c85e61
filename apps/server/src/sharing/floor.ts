import { toText } from '@roam/protocol/frames';
import { counted } from '@roam/protocol/work-view';
import type { Floor } from '../history/journal.ts';
import type { SessionHost } from '../holders/host.ts';
import type { Supervised } from '../sessions/supervised.ts';

const ALTERNATE_SCREEN = '\x1b[?1049h';

/** The present moment as a floor, and what it lets through that the owner cannot see. */
export async function floorNow(session: Supervised, host: SessionHost): Promise<{ floor: Floor; warnings: string[] }> {
  const { offset, cols, rows, payload } = await session.snapshot();
  const time = Date.now();
  const snapshot = toText(payload);
  const { screen: firstRow, end } = await host.query(session.id, 'extent', { until: offset });
  const covered = snapshot.includes(ALTERNATE_SCREEN) ? end - firstRow : 0;
  const warning = `A full-screen program covers ${counted(covered, 'row')} of the screen, which come back when it ends. Guests can read them now. To keep them out, revoke this link, clear the screen, and share again.`;
  return { floor: { offset, time, cols, rows, firstRow, snapshot }, warnings: covered > 0 ? [warning] : [] };
}
