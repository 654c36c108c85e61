import { type MoveStep, moveSteps } from '@roam/protocol/move-steps';
import { hubDeviceIdOf } from '../../access/principal.ts';
import type { Steps } from '../../moves/hub/steps.ts';
import type { Api } from '../api.ts';

export function moveRoutes(api: Api, deps: { steps: Steps }): void {
  const { steps } = deps;
  for (const name of Object.keys(moveSteps) as MoveStep[])
    api.route(name, (call) => steps[name](call as never, hubDeviceIdOf(call.principal)));
}
