import { PassThrough } from 'node:stream';
import { encodePrefixed } from '@roam/home/length-prefix';
import { expect, test } from 'vitest';
import { Clock, SYSTEM_TIME } from '../../platform/clock.ts';
import { HolderLink } from './holder-link.ts';

/** Sends a request, and lets its time run out. */
function timeOutRequest() {
  let expire = () => {};
  const clock = new Clock({ ...SYSTEM_TIME, setTimeout: (callback) => (expire = callback), clearTimeout() {} });
  const socket = Object.assign(new PassThrough(), { write: () => true });
  const reply = new HolderLink(socket, {}, clock, expect.unreachable).request('flush', {});
  expire();
  return { socket, reply };
}

test('a reply that came while the server was stalled still counts', async () => {
  const { socket, reply } = timeOutRequest();
  socket.emit('data', encodePrefixed({ type: 'reply', id: 1 }));
  expect(await reply).toMatchObject({ type: 'reply' });
});

test('a holder that does not reply is reported', async () => {
  await expect(timeOutRequest().reply).rejects.toThrow('is not answering');
});
