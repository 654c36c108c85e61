import type { UnsentRow } from '@roam/dashboard/unsent';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { clip } from '../../terminal/fit-text.ts';
import { type Line, toLines } from '../ui/lines.tsx';

/** Returns the row that Alt+C cancels or hides. */
export const lastDismissible = (rows: UnsentRow[]) =>
  rows.findLast(({ canCancel, status, detail }) => canCancel || (detail && status !== 'not sent yet'));

/** Formats the requests from this dashboard that the server has not answered yet, or answered late. */
export function unsentLines(rows: UnsentRow[], sessions: Session[], width: number): Line[] {
  const dismissible = lastDismissible(rows);
  return rows.flatMap((row) => {
    const { box, label, status, detail, canCancel } = row;
    const session = sessions.find(({ id }) => id === box);
    const text = clip(`[${status}] ${session ? `${qualifiedName(session)}: ` : ''}${label}`, width);
    const hint = row === dismissible ? ` Alt+C ${canCancel ? 'cancels it' : 'hides this'}.` : '';
    return [
      { text, color: status === 'sent' ? undefined : 'yellow' },
      ...(detail ? toLines(detail + hint, width, { dimColor: true }) : []),
    ];
  });
}
