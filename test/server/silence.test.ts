import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { whenSilent } from '../../apps/server/src/attach/silence.ts';
import { Clock } from '../../apps/server/src/platform/clock.ts';
import { FakeClock } from '../support/in-process/clock.ts';

test('a client counts as silent 3 s after its last answer, and not while it answers', async () => {
  const time = new FakeClock();
  let answers = true;
  const socket = Object.assign(new EventEmitter(), { ping: () => answers && socket.emit('pong') });
  const onSilent = vi.fn();
  whenSilent(socket as never, new Clock(time.source), 3000, onSilent);
  await time.advance(60_100);
  answers = false;
  await time.advance(2800);
  expect(onSilent).not.toHaveBeenCalled();
  await time.advance(200);
  expect(onSilent).toHaveBeenCalledOnce();
  expect(time.timerCount).toBe(0);
});
