// Stand-ins for a push service and a webhook's receiver, and a browser's half of Web Push.

import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from 'node:crypto';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect } from './expect.ts';
import { listen } from './network.ts';

/** Keeps each request, and answers with the next of `answers`, or else with success. */
export async function receiver(roam) {
  const service = { requests: [], answers: [] };
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = await buffer(request);
    const [status, text] = service.answers.shift() ?? [201];
    service.requests.push({ method, url, headers, body, status });
    response.writeHead(status).end(text);
  });
  return Object.assign(service, { url: `http://127.0.0.1:${(await listen(roam, server)).port}` });
}

/** Written from RFC 8291, with nothing of the library that the server uses. */
export function newSubscriber(serviceUrl: string) {
  const own = createECDH('prime256v1');
  const auth = randomBytes(16);
  const keys = { p256dh: own.generateKeys('base64url'), auth: auth.toString('base64url') };
  const derive = (secret, salt, info, length) => Buffer.from(hkdfSync('sha256', secret, salt, info, length));

  function decrypt(body: Buffer) {
    const salt = body.subarray(0, 16);
    const sender = body.subarray(21, 21 + body[20]);
    const sealed = body.subarray(21 + body[20]);
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), own.getPublicKey(), sender]);
    const material = derive(own.computeSecret(sender), auth, info, 32);
    const decipher = createDecipheriv(
      'aes-128-gcm',
      derive(material, salt, 'Content-Encoding: aes128gcm\0', 16),
      derive(material, salt, 'Content-Encoding: nonce\0', 12),
    ).setAuthTag(sealed.subarray(-16));
    const padded = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]);
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
  }
  return { subscription: { endpoint: `${serviceUrl}/${randomBytes(8).toString('hex')}`, keys }, decrypt };
}

/** Checks a request's signature as RFC 8292 asks, and gives its key and claims. */
export function vapidOf({ headers }) {
  const [, signed, signature, publicKey] = /^vapid t=([\w-]+\.[\w-]+)\.([\w-]+), ?k=(\S+)$/.exec(headers.authorization);
  const point = Buffer.from(publicKey, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((part) => part.toString('base64url'));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const isSound = verify(
    'sha256',
    Buffer.from(signed),
    { key, dsaEncoding: 'ieee-p1363' },
    Buffer.from(signature, 'base64url'),
  );
  expect(isSound, 'the signature').toBe(true);
  return { publicKey, ...JSON.parse(Buffer.from(signed.split('.')[1], 'base64url').toString()) };
}

/** A push service with one subscriber. `notices` are what it has accepted, decrypted. */
export async function pushService(roam) {
  const service = await receiver(roam);
  const { subscription, decrypt } = newSubscriber(service.url);
  const notices = () => service.requests.filter(({ status }) => status === 201).map(({ body }) => decrypt(body));
  const told = () => notices().map(({ event, title }) => (event === 'cleared' ? `${title} cleared` : title));
  const hasTold = (...expected) => expect.poll(told).toEqual(expected);
  return Object.assign(service, { subscription, notices, hasTold });
}

/**
 * Makes the stand-in this browser's push service. Chromium would ask its maker's, so the page is handed the stand-in's
 * subscription, and `deliver` carries the last notice to the real service worker.
 */
export async function subscribeThrough(service, page) {
  const context = page.context();
  await context.grantPermissions(['notifications']);
  await context.addInitScript((json) => {
    const subscription = { toJSON: () => json, unsubscribe: async () => localStorage.removeItem('subscribed') };
    if (!('PushManager' in window)) return;
    PushManager.prototype.getSubscription = async () => (localStorage.getItem('subscribed') ? subscription : null);
    PushManager.prototype.subscribe = async () => {
      localStorage.setItem('subscribed', 'yes');
      return subscription;
    };
  }, service.subscription);
  const devTools = await context.newCDPSession(page);
  let registration: { registrationId: string; scopeURL: string };
  devTools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations }) => {
    registration ??= registrations[0];
  });
  await devTools.send('ServiceWorker.enable');
  const inWorker = (script) => context.serviceWorkers().at(-1).evaluate(script);

  return {
    deliver: () =>
      devTools.send('ServiceWorker.deliverPushMessage', {
        origin: new URL(registration.scopeURL).origin,
        registrationId: registration.registrationId,
        data: JSON.stringify(service.notices().at(-1)),
      }),
    shown: () =>
      inWorker(async () => (await self.registration.getNotifications()).map(({ title, body }) => `${title}: ${body}`)),
    tap: () =>
      inWorker(async () => {
        const [notification] = await self.registration.getNotifications();
        self.dispatchEvent(new NotificationEvent('notificationclick', { notification }));
      }),
  };
}
