import { useLiveList } from './use-live-list.ts';

export const useTickets = () => useLiveList('tickets', (api) => api('GET /tickets', { query: {} }));
