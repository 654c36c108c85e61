import { EventEmitter } from 'node:events';
import { EventReader } from '@roam/agents/state/event-reader';
import { expect, test } from 'vitest';
import { Clock, SYSTEM_TIME } from '../../platform/clock.ts';
import { AgentStateTracker } from './tracker.ts';

const SCREEN = { lines: ['$'], solid: ['$'], cursor: { x: 2, y: 0 }, showsCursor: true };

test("an observation that overlaps a reading of the event log is repeated, and is not taken for the program's end", async () => {
  let looks = 0;
  const holder = {
    async requestInOrder(_request, _fields, onScreen) {
      if (looks++ === 0) tracker.catchUp();
      return onScreen(SCREEN);
    },
  };
  const session = Object.assign(new EventEmitter(), {
    isAlive: true,
    removed: new AbortController().signal,
    record: { run: 1 },
    waitForHolder: async () => holder,
  });
  const tracker = new AgentStateTracker(session, new EventReader(undefined, () => []), {
    clock: new Clock(SYSTEM_TIME),
    journals: { events: async function* () {}, readSummary() {} },
    isResumed: () => false,
    onError: (error) => expect.unreachable(error),
  });

  expect(await tracker.observe()).toMatchObject({ screen: SCREEN, isStable: true });
  expect(looks).toBe(2);
});
