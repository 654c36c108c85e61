import { useBackend } from './backend.ts';
import { useFollowed } from './use-live-list.ts';

export function useTickets() {
  const { api } = useBackend();
  return useFollowed('tickets', () => api('GET /tickets', { query: {} }));
}
