// Collects all that a guest can get from the server. It reads the tables of operations and sockets, so it covers new ones too.

import { sockets } from '../../packages/protocol/src/client-frames.ts';
import { operations } from '../../packages/protocol/src/operations.ts';
import { expect } from './expect.ts';

/** Each route is tried with each of these queries. A search is for the start of the secret, so that a leak shows the rest. */
const queriesFor = (secret: string) => [
  `text=${secret.slice(0, 4)}`,
  `text=${secret.slice(0, 4)}&limit=1&lines=999999&from=0&ansi=true&offset=999999999&order=newest`,
  `text=${secret.slice(0, 4)}&sources=terminal&sources=screen&sources=conversation&context=50&alternate=true`,
];

/** The responses that a guest gets, including refusals, keyed by request. No request has a body, and nothing is interrupted. */
async function askEverything(guest, secret: string): Promise<Record<string, string>> {
  const answers: Record<string, string> = {};
  const messages = await guest.json('GET', `/sessions/${guest.sessionId}/messages`);
  for (const name of Object.keys(operations).filter((name) => !name.endsWith('/interrupt'))) {
    const [method, template] = name.split(' ');
    const id = template.startsWith('/messages/') ? (messages.findLast(({ done }) => done)?.id ?? 'none') : undefined;
    const path = template.replace(/:\w+/g, id ?? guest.sessionId);
    for (const query of method === 'GET' ? queriesFor(secret) : ['']) {
      const response = await guest.request(method, `${path}?${query}`);
      expect(response.status, name).not.toBe(429);
      answers[name] = (answers[name] ?? '') + (await response.text());
    }
  }
  for (const path of Object.keys(sockets)) {
    const socket = await guest.socket(path.replace(':id', guest.sessionId), { readOnly: true });
    const hasSpoken = () => socket.frames.some(({ type }) => ['snapshot', 'sessions', 'error'].includes(type));
    await expect.poll(hasSpoken, { message: path }).toBe(true);
    answers[path] = JSON.stringify(socket.frames);
    socket.close();
  }
  return answers;
}

/** `watched` are sockets that the guest has had open all along. */
export async function expectNoLeak(guest, secret: string, watched = []): Promise<Record<string, string>> {
  const answers = await askEverything(guest, secret);
  for (const [index, { frames }] of watched.entries()) answers[`open socket ${index}`] = JSON.stringify(frames);
  const leaks = Object.keys(answers).filter((way) => answers[way].toLowerCase().includes(secret.toLowerCase()));
  expect(leaks, `the ways by which "${secret}" reaches the guest`).toEqual([]);
  return answers;
}

/** Opens every kind of socket, and leaves them open. */
export function watchEverything(guest) {
  return Promise.all(
    Object.keys(sockets).map((path) => guest.socket(path.replace(':id', guest.sessionId), { readOnly: true })),
  );
}

export const conversationOf = (guest) => guest.text('GET', `/sessions/${guest.sessionId}/conversation`);
