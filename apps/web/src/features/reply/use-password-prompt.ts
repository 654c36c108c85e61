import type { Session } from '@roam/protocol/schemas';
import { useQuery } from '@tanstack/react-query';
import { hasRole } from '../../api/backend.ts';
import { api } from '../../api/client.ts';

/** Asks the server whether a program that is not an agent is waiting for a password. Without `pollMs`, call `recheck`. */
export function usePasswordPrompt(session: Session, pollMs?: number) {
  const { id, agent, process } = session;
  const enabled = !agent && process === 'alive' && hasRole('drive') && session.reachable;
  const { data, refetch } = useQuery({
    queryKey: ['password prompt', id],
    queryFn: () => api('GET /sessions/:id/password-prompt', { params: { id } }),
    enabled,
    refetchInterval: pollMs,
    gcTime: 0,
  });
  return { isOpen: enabled && data?.isOpen === true, recheck: refetch };
}
