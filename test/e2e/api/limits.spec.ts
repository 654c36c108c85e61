// A request past a stated limit is refused with its cause, and a guest cannot crowd the owner out.

import {
  MAX_MESSAGE_LENGTH,
  MAX_REQUESTS_PER_MINUTE,
  MAX_SOCKETS,
  MAX_SOCKETS_PER_PRINCIPAL,
  MAX_UNAUTHENTICATED_BYTES,
  MAX_UPLOAD_BYTES,
} from '../../../packages/protocol/src/limits.ts';
import { bearer } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

const refusalOf = async (response) => ({ status: response.status, ...(await response.json()).error });

test('sockets and requests are limited for each link, and sockets for the whole server', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.shell('work');
  const [guest, device] = [await roam.guest('work', 'Guest'), await roam.device()];
  async function open(principal) {
    const client = await principal.socket('/events');
    if (client.frames.length === 0) await new Promise((resolve) => client.socket.once('message', resolve));
    return client;
  }
  const first = await open(guest);
  for (let count = 1; count < MAX_SOCKETS_PER_PRINCIPAL; count++) await open(guest);
  expect((await open(guest)).frames).toMatchObject([
    { code: 'limit-reached', message: expect.stringContaining('This link') },
  ]);
  for (let count = MAX_SOCKETS_PER_PRINCIPAL; count < MAX_SOCKETS; count++)
    expect((await open(device)).frames[0].type).toBe('sessions');
  expect((await open(device)).frames).toMatchObject([
    { code: 'limit-reached', message: expect.stringContaining('The server') },
  ]);
  await roam.inTerminal(['attach', 'work']).shows('ready$');
  first.close();

  let response: Response;
  // The limit's minute may end during this loop and reset the count, so the loop allows for more than one minute's requests.
  for (let count = 0; count <= 3 * MAX_REQUESTS_PER_MINUTE && response?.status !== 429; count++) {
    response = await guest.request('GET', '/sessions');
    if (response.ok) await response.text();
  }
  expect(await refusalOf(response)).toMatchObject({ code: 'rate-limited', remedy: expect.stringContaining('seconds') });
  expect(await device.json('GET', '/sessions')).toHaveLength(1);
});

test('a body that is too large is refused, and the limit is far lower without a credential', async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  const device = await roam.device();
  const tooLong = { text: 'x'.repeat(MAX_MESSAGE_LENGTH + 1) };
  expect((await refusalOf(await device.request('POST', `/sessions/${agent.id}/messages`, tooLong))).message).toMatch(
    /100,?000/,
  );
  const upload = await device.request('POST', '/uploads?name=big', new Uint8Array(MAX_UPLOAD_BYTES + 1));
  expect(await refusalOf(upload)).toMatchObject({ status: 413, message: expect.stringContaining('25 MiB') });

  const nobody = bearer(roam, device.url);
  const pairing = await nobody.request('POST', '/devices', { code: 'x'.repeat(MAX_UNAUTHENTICATED_BYTES), name: 'x' });
  expect(await refusalOf(pairing)).toMatchObject({ status: 413, message: expect.stringContaining('64 KiB') });
  const stranger = await nobody.socket('/events', null);
  stranger.socket.send(Buffer.alloc(2 * MAX_UNAUTHENTICATED_BYTES), { fin: false });
  await stranger.closed;
  expect(stranger.frames.map(({ message }) => message).join()).not.toContain('no hello came');
});

test("a stranger's wrong codes do not keep a link from pairing", async ({ roam }) => {
  const { url, code } = await roam.api.post('/pairings');
  const redeem = async (text) =>
    (await bearer(roam, new URL(url).origin).request('POST', '/devices', { code: text, name: 'x' })).status;
  for (let count = 0; count < 10; count++) await redeem('wrong');
  expect([await redeem(code), await redeem(code.padEnd(26, '-')), await redeem(url.split('#')[1])]).toEqual([
    429, 429, 200,
  ]);
});
