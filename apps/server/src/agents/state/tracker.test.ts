import { EventEmitter } from 'node:events';
import { EventReader } from '@roam/agents/event-reader';
import { expect, test } from 'vitest';
import { Observer } from './tracker.ts';

const SCREEN = { lines: ['$'], solid: ['$'], cursor: { x: 2, y: 0 }, showsCursor: true };

test("a look that meets a second reading of the event log is made again, and does not pass for the program's end", async () => {
  let looks = 0;
  const holder = {
    async ask(_request, _fields, onScreen) {
      if (looks++ === 0) observer.catchUp();
      return onScreen(SCREEN);
    },
  };
  const session = Object.assign(new EventEmitter(), { isAlive: true, record: { run: 1 }, reach: async () => holder });
  const observer = new Observer(session, new EventReader(undefined, () => []), {
    host: { events: async function* () {} },
    isResumed: () => false,
    onError: (error) => expect.unreachable(error),
  });

  expect(await observer.look()).toMatchObject({ screen: SCREEN, isSettled: true });
  expect(looks).toBe(2);
});
