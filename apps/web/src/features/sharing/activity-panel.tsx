import type { Session } from '@roam/protocol/schemas';
import { actorName, escapeHiddenCharacters } from '@roam/protocol/session-text';
import { useQuery } from '@tanstack/react-query';
import { api } from '../../api/client.ts';
import { dateText } from '../../ui/date-text.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { PanelDialog } from '../../ui/form-dialog.tsx';

const LIMIT = 500;
const REFRESH_MS = 2000;

/** Shows a session's audit trail, newest first. */
export default function ActivityPanel({ session: { id, name }, onClose }: { session: Session; onClose(): void }) {
  const { data, error } = useQuery({
    queryKey: ['audit', id],
    queryFn: () => api('GET /sessions/:id/audit', { params: { id }, query: { limit: LIMIT } }),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  return (
    <PanelDialog title={`Activity in “${name}”`} isWide onClose={onClose}>
      <ErrorMessage error={error} />
      {data?.length === 0 && <p className="muted">Nothing has been recorded yet.</p>}
      <ul className="entries" aria-label="Activity">
        {data?.toReversed().map(({ time, actor, action, detail }) => (
          <li key={`${time} ${actor.id} ${action} ${detail}`} className="activity">
            <span>
              <b>{actor.kind === 'owner' && actor.name === 'owner' ? 'Local terminal' : actorName(actor)}</b> {action}
            </span>
            <time className="muted" dateTime={time} title={new Date(time).toLocaleString()}>
              {dateText(time)}
            </time>
            {detail && <small className="muted">{escapeHiddenCharacters(detail)}</small>}
          </li>
        ))}
      </ul>
      {data?.length === LIMIT && <p className="muted">Only the latest {LIMIT} entries are shown.</p>}
    </PanelDialog>
  );
}
