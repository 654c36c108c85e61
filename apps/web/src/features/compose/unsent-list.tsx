import { useStore } from '@nanostores/react';
import type { UnsentRow } from '@roam/dashboard/unsent';
import { qualifiedName } from '@roam/protocol/machine-text';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { sessions } from '../../api/live-sessions.ts';
import { causeOf } from '../../ui/wording.ts';

interface UnsentListProps {
  isListed(row: UnsentRow): boolean;
  /** Puts the session's name in front of each row, for lists that cover several sessions. */
  showsSessionNames?: boolean;
}

/** Lists the requests from this device that the server has not answered yet, or that it answered late. */
export function UnsentList({ isListed, showsSessionNames }: UnsentListProps) {
  const rows = useStore(backend.unsent.rows).filter(isListed);
  if (rows.length === 0) return null;
  return (
    <ul className="receipts" aria-label="Sent from this device" aria-live="polite">
      {rows.map(({ key, box, label, status, detail, error, canCancel }, index) => {
        const isRepeatedBelow = status === 'not sent yet' && rows[index + 1]?.detail === detail;
        const session = showsSessionNames && sessions.get()?.find(({ id }) => id === box);
        return (
          <li key={key}>
            <span className={status === 'sent' ? 'tag' : 'tag caution'}>{status}</span>
            <span className="truncated spacer" title={label.slice(0, 1000)}>
              {session && `${qualifiedName(session)}: `}
              {label.slice(0, 300)}
            </span>
            {(canCancel || (detail && status !== 'not sent yet')) && (
              <Button className="button quiet" onPress={() => backend.unsent.dismiss(key)} preventFocusOnPress>
                {canCancel ? 'Cancel' : 'Dismiss'}
              </Button>
            )}
            {detail && !isRepeatedBelow && <small className="muted">{error ? causeOf(error) : detail}</small>}
          </li>
        );
      })}
    </ul>
  );
}
