// Builds the services that move agents: this server's parts as a source, as a target and as a hub.

import { rmSync } from 'node:fs';
import { localSteps } from './moves/hub/steps.ts';
import { Departures } from './moves/source/departures.ts';
import { Arrivals } from './moves/target/arrivals.ts';

type MovesDeps = ConstructorParameters<typeof Departures>[0] & ConstructorParameters<typeof Arrivals>[0];

/** Call this before any session can start, since it freezes those that were moving. */
export function createMoves(deps: MovesDeps) {
  // No package outlasts its server.
  rmSync(deps.settings.home.moves, { recursive: true, force: true });
  const departures = new Departures(deps);
  const arrivals = new Arrivals(deps);
  const steps = localSteps({ ...deps, departures, arrivals });
  return {
    departures,
    steps,
    /** Call this once the server listens. */
    startMoves(): void {
      departures.start();
      arrivals.start();
    },
  };
}
