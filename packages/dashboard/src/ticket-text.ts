import { LOCAL_MACHINE, machineOf } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import type { Ticket } from '@roam/protocol/teams';

export const TICKET_STATUS_LABELS: Record<Ticket['status'], string> = {
  open: 'Open',
  reported: 'To verify',
  closed: 'Closed',
};

/** A team lives on one machine, so a group of the same name on another machine is another team. */
export const membersFor = ({ id, group }: Ticket, agents: Session[]) =>
  agents.filter((agent) => agent.group === group && (agent.machine ?? LOCAL_MACHINE) === machineOf(id));
