import { isReadable } from '@roam/dashboard/availability';
import type { Session } from '@roam/protocol/schemas';
import { recapLine } from '@roam/protocol/session-text';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { X } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { wasRecentlyRead } from '../../features/conversation/recently-read.ts';

/** A banner that sums up what an agent has done since the user last left. It is loaded once, when the page opens. */
export function Recap({ session, onDismiss }: { session: Session; onDismiss(): void }) {
  const { id, agent } = session;
  const [isUpToDate] = useState(() => wasRecentlyRead(id));
  const { data, dataUpdatedAt } = useQuery({
    queryKey: ['recap', id],
    queryFn: () => api('GET /sessions/:id/recap', { params: { id } }),
    enabled: agent !== null && !isUpToDate && isReadable(session),
    staleTime: 'static',
    gcTime: 0,
  });
  if (!data?.text) return null;
  const line = recapLine(data.since, data.text, dataUpdatedAt);
  return (
    <div className="banner recap" role="status">
      <p title={line}>{line}</p>
      <Link to="/s/$id/conversation" params={{ id }} className="button quiet">
        Read it
      </Link>
      <Button className="button quiet" aria-label="Dismiss" onPress={onDismiss}>
        <X />
      </Button>
    </div>
  );
}
