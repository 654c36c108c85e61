// Builds the services that move agents: this server's parts as a source, as a target and as a hub.

import { rmSync } from 'node:fs';
import type { DepsOf } from './create-hub.ts';
import { Drains } from './moves/hub/drains.ts';
import { Moves } from './moves/hub/moves.ts';
import { localSteps } from './moves/hub/steps.ts';
import { Departures } from './moves/source/departures.ts';
import { Shutdown } from './moves/source/shutdown.ts';
import { Arrivals } from './moves/target/arrivals.ts';

type MovesDeps = DepsOf<typeof Departures> &
  DepsOf<typeof Arrivals> &
  DepsOf<typeof Shutdown> &
  Omit<DepsOf<typeof Moves> & DepsOf<typeof Drains>, 'steps' | 'moves'>;

/** Call this before any session can start, since it freezes those that were moving. */
export function createMoves(deps: MovesDeps) {
  // No package outlasts its server.
  rmSync(deps.settings.home.moves, { recursive: true, force: true });
  const departures = new Departures(deps);
  const arrivals = new Arrivals(deps);
  const steps = localSteps({ ...deps, departures, arrivals });
  const moves = new Moves({ ...deps, steps });
  return {
    ...{ departures, steps, moves },
    drains: new Drains({ ...deps, moves }),
    shutdown: new Shutdown(deps),
    /** Call this once the server listens, and connects to its machines. */
    startMoves(): void {
      departures.start();
      arrivals.start();
      moves.start();
    },
  };
}
