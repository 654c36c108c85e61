import type { UnsentRow } from '@roam/dashboard/unsent';
import type { Session } from '@roam/protocol/schemas';
import { clipped } from './fit-text.ts';
import { type Line, linesOf } from './lines.tsx';

/** The row that Alt+C cancels, or takes away. */
export const lastDismissible = (rows: UnsentRow[]) =>
  rows.findLast(({ canCancel, status, detail }) => canCancel || (detail && status !== 'not sent yet'));

/** What was sent from this dashboard and has not been answered yet, or was answered late. */
export function unsentLines(rows: UnsentRow[], sessions: Session[], width: number): Line[] {
  const dismissible = lastDismissible(rows);
  return rows.flatMap((row) => {
    const { box, label, status, detail, canCancel } = row;
    const name = sessions.find(({ id }) => id === box)?.name;
    const text = clipped(`[${status}] ${name ? `${name}: ` : ''}${label}`, width);
    const hint = row === dismissible ? ` Alt+C ${canCancel ? 'cancels it' : 'hides this'}.` : '';
    return [
      { text, color: status === 'sent' ? undefined : 'yellow' },
      ...(detail ? linesOf(detail + hint, width, { dimColor: true }) : []),
    ];
  });
}
