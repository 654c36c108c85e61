import { useBackend } from './backend.ts';
import { useLiveList } from './use-live-list.ts';

export function useTickets() {
  const { api } = useBackend();
  return useLiveList('tickets', () => api('GET /tickets', { query: {} }));
}
