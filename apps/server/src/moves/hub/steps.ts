// How this server takes the steps of a move, as its source or its target. A hub reaches them through the API, and its own
// directly.

import type { MoveStep } from '@roam/protocol/move-steps';
import type { RequestOf, ResponseOf } from '@roam/protocol/operations';
import type { Clock } from '../../platform/clock.ts';
import { orPending } from '../pending.ts';
import type { Departures } from '../source/departures.ts';
import type { Arrivals } from '../target/arrivals.ts';

/** `hubDeviceId` is undefined if this server is the hub. */
export type Steps = {
  [Name in MoveStep]: (request: RequestOf<Name>, hubDeviceId: string | undefined) => Promise<ResponseOf<Name, never>>;
};

export function localSteps({
  departures,
  arrivals,
  clock,
}: {
  departures: Departures;
  arrivals: Arrivals;
  clock: Clock;
}): Steps {
  return {
    'POST /departures/:id/plan': async ({ params, body }) => departures.plan(params.id, body.sessionId),
    'POST /departures/:id/hold': async ({ params, body }) => ({ isReady: await departures.hold(params.id, body) }),
    async 'POST /departures/:id/renew'({ params }) {
      departures.renew(params.id);
      return {};
    },
    'POST /departures/:id/pack': async ({ params, body }, hubDeviceId) =>
      orPending(clock, departures.renew(params.id).pack(body.now, body.commonCommits, hubDeviceId)),
    'GET /departures/:id/package': async ({ params, query }) => ({
      base64: (await departures.renew(params.id).readPiece(query.offset)).toString('base64'),
    }),
    async 'POST /departures/:id/release'({ params }) {
      departures.renew(params.id).release();
      return {};
    },
    'POST /departures/:id/end': ({ params, body }) => departures.end(params.id, body.sessionId, body.outcome),

    'POST /arrivals/:id/check': ({ params, body }) => arrivals.check(params.id, body),
    async 'POST /arrivals/:id/package'({ params, query, body }) {
      await arrivals.find(params.id).writePiece(query.offset, body);
      return {};
    },
    'POST /arrivals/:id/prepare': ({ params }, hubDeviceId) => arrivals.prepare(params.id, hubDeviceId),
    'POST /arrivals/:id/start': ({ params, body }, hubDeviceId) => arrivals.startAgent(params.id, body, hubDeviceId),
    async 'DELETE /arrivals/:id'({ params }) {
      await arrivals.end(params.id);
      return {};
    },
  };
}
