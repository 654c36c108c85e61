import type { Ticket } from '@roam/protocol/teams';

export const TICKET_STATUS_LABELS: Record<Ticket['status'], string> = {
  open: 'Open',
  reported: 'To verify',
  closed: 'Closed',
};
