import type { Process } from '@roam/protocol/processes';
import type { ProcessExit } from '@roam/protocol/runner';
import { keyedTable } from '../../platform/database/keyed.ts';

export const PROCESSES_TABLE = keyedTable('processes');

export interface Killing {
  /** Completes "It was killed by …". */
  by: string;
  /** Its owner knows already, or is going. */
  isSilent?: boolean;
}

/** No pid is stored, and no environment: a process is never started twice. */
export interface ProcessRecord
  extends Pick<Process, 'id' | 'name' | 'command' | 'cwd' | 'service' | 'timeout' | 'startedAt'> {
  sessionId: string | null;
  /** Its owner was an agent. News that is typed into a shell would be run. */
  wakes: boolean;
  killing?: Killing;
  /** Stored together with the news of it. */
  exit?: ProcessExit & { isLost?: boolean };
}

export function statusOf({ exit }: ProcessRecord): Process['status'] {
  if (!exit) return 'running';
  return exit.isLost ? 'lost' : (exit.cause ?? (exit.code === 0 ? 'completed' : 'failed'));
}
