import type { Process } from '@roam/protocol/processes';
import type { ProcessRecord } from '../../platform/database/records/team.ts';

export function statusOf({ exit }: ProcessRecord): Process['status'] {
  if (!exit) return 'running';
  return exit.isLost ? 'lost' : (exit.cause ?? (exit.code === 0 ? 'completed' : 'failed'));
}
