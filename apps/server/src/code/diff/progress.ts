import type { Occupants } from '../../agents/agent-registry.ts';
import type { Occupant } from '../../agents/session-agent.ts';

/** While an agent works, its work is looked at this often. */
const WORKING_MS = 30_000;

/** Calls back whenever an agent may have new work to show: as its state changes, and now and then within a turn. */
export function onProgress(occupants: Occupants, look: (occupant: Occupant, isAtRest: boolean) => void): void {
  const last = new WeakMap<Occupant, { mark: string; time: number }>();
  occupants.on('seen', (occupant) => {
    const { agent, observer, session } = occupant;
    const before = last.get(occupant);
    // An agent that was typed into a shell may have left it.
    if (!agent && !before) return;
    const state = observer.view?.verdict.state;
    // A short turn can begin and end between two looks.
    const mark = [state, session.record.run, observer.evidence.turn?.event].join();
    if (before?.mark === mark && (state !== 'working' || Date.now() - before.time < WORKING_MS)) return;
    last.set(occupant, { mark, time: Date.now() });
    look(occupant, state !== 'working' && state !== 'running');
  });
}
