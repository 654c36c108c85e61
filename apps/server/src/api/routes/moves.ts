import { parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import { type MoveStep, moveSteps } from '@roam/protocol/move-steps';
import { actorOf, hubDeviceIdOf } from '../../access/principal.ts';
import type { Drains } from '../../moves/hub/drains.ts';
import { cancelMove, type MoveRequestDeps, moveSession } from '../../moves/hub/requests.ts';
import type { Steps } from '../../moves/hub/steps.ts';
import type { Shutdown } from '../../moves/source/shutdown.ts';
import type { Api } from '../api.ts';

/** A worker that is shutting down must not wait for a turn for ever. */
const DEFAULT_SHUTDOWN_MS = 5 * 60_000;

export function moveRoutes(
  api: Api,
  deps: MoveRequestDeps & { steps: Steps; drains: Drains; shutdown: Shutdown },
): void {
  const { machines, hubMembership, steps, drains, shutdown, clock } = deps;
  const isWorker = (name: string) =>
    name === LOCAL_MACHINE && machines.all().length === 0 && Boolean(hubMembership.describe());

  api.routeOnce('POST /sessions/:id/move', ({ params, body, principal, signal, key }) =>
    api.untilStopping(moveSession(deps, params.id, body, { actor: actorOf(principal), signal, key })),
  );

  api.route('DELETE /sessions/:id/move', async ({ params, query }) => {
    await cancelMove(deps, params.id, query.force);
    return {};
  });

  // It stores no key, since a repeat only joins the moves that are under way.
  api.routeOnce('POST /machines/:name/drain', ({ params, body, principal, signal }) => {
    const withinMs = body.now ? 0 : parseDuration(body.within ?? '');
    if (isWorker(params.name)) return api.untilStopping(shutdown.announce(withinMs ?? DEFAULT_SHUTDOWN_MS));
    const from = machines.find(params.name);
    if (machines.all().length === 0)
      throw new RoamError('refused', 'There is no other machine for the agents to go to.', {
        cli: '`roam machine add` adds one.',
        web: 'Add one under Machines.',
      });
    const interruptAt = withinMs === undefined ? undefined : clock.now() + withinMs;
    return api.untilStopping(drains.drain({ from, actor: actorOf(principal), interruptAt, signal }));
  });

  api.route('DELETE /machines/:name/drain', ({ params }) => {
    if (isWorker(params.name)) shutdown.takeBack();
    drains.undo(machines.find(params.name));
    return {};
  });

  api.route('POST /hub/drained', ({ body }) => {
    shutdown.receive(body.result);
    return {};
  });

  for (const name of Object.keys(moveSteps) as MoveStep[])
    api.route(name, (call) => steps[name](call as never, hubDeviceIdOf(call.principal)));
}
