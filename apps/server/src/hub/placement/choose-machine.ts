// Decides which machine has the most room for one more agent.

import type { MachineLoad } from '@roam/protocol/machines';

/** A machine with less free memory than this takes no further agent, unless none is working there. */
const MIN_FREE_MEMORY_MB = 512;

export interface Candidate {
  name: string;
  /** Undefined if the machine did not answer. */
  load: MachineLoad | undefined;
  /** Why it cannot take the agent, whatever its load. */
  obstacle: string | undefined;
}

function whyNot({ load, obstacle }: Candidate): string | undefined {
  if (obstacle || !load) return obstacle ?? 'it did not answer';
  if (load.maxWorking !== null && load.working >= load.maxWorking)
    return 'it has as many working agents as `max_working` allows';
  return load.freeMemoryMb < MIN_FREE_MEMORY_MB && load.working > 0 ? 'it is short of memory' : undefined;
}

/**
 * The cores that the new agent would have to itself. An agent that waits for its model uses no processor, so the load
 * average alone would send a burst of dispatches to one machine. It counts for half, since it also includes the agents.
 */
const roomOf = ({ cores, working, average }: MachineLoad) => cores / (1 + working + average / 2);

export function chooseMachine<Given extends Candidate>(candidates: Given[]): Given | undefined {
  const free = candidates.filter((candidate) => !whyNot(candidate));
  const room = ({ load }: Candidate) => (load ? roomOf(load) : 0);
  return free.sort((a, b) => room(b) - room(a))[0];
}

/** Says why no machine was chosen. Machines with the same reason are named together. */
export function explainNoRoom(candidates: Candidate[]): string {
  const namesByReason = new Map<string, string[]>();
  for (const candidate of candidates) {
    const reason = whyNot(candidate) ?? 'it has just got room';
    namesByReason.set(reason, [...(namesByReason.get(reason) ?? []), candidate.name]);
  }
  const listed = (names: string[]) =>
    names.length > 3 ? `${names.slice(0, 2).join(', ')} and ${names.length - 2} more` : names.join(', ');
  return [...namesByReason].map(([reason, names]) => `${listed(names)}: ${reason}.`).join(' ');
}
