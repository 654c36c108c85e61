// Stand-ins for a push service and a webhook's receiver.

import { createPublicKey, verify } from 'node:crypto';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect } from './expect.ts';
import { listen } from './network.ts';
import { acceptedNotifications, newSubscriber, titleOf } from './web-push.ts';

/** An HTTP server that records each request. It responds with the next of `answers`, or else with success. */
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
  const notices = () => acceptedNotifications(service.requests, decrypt);
  const told = () => notices().map(titleOf);
  const hasTold = (...expected) => expect.poll(told).toEqual(expected);
  return Object.assign(service, { subscription, notices, hasTold });
}

/**
 * Makes the browser use the stand-in push service. Chromium would contact Google's, so the page gets the stand-in's
 * subscription instead, and `deliver` passes the last notification to the real service worker.
 */
export async function subscribeThrough(service, page) {
  const context = page.context();
  await context.grantPermissions(['notifications']);
  await context.addInitScript((json) => {
    const subscription = {
      toJSON: () => ({ ...json, endpoint: `${json.endpoint}/${localStorage.getItem('subscribed')}` }),
      unsubscribe: async () => localStorage.removeItem('subscribed'),
    };
    if (!('PushManager' in window)) return;
    PushManager.prototype.getSubscription = async () => (localStorage.getItem('subscribed') ? subscription : null);
    PushManager.prototype.subscribe = async () => {
      if (localStorage.getItem('refuses')) throw new Error('Not without a tap');
      localStorage.setItem('subscribed', crypto.randomUUID());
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
    inWorker,
    /** Drops the subscription without a word, as Firefox does. It can also refuse a new one, as Safari may without a tap. */
    loseSubscription: ({ refusesAnother = false } = {}) =>
      page.evaluate((refuses) => {
        localStorage.removeItem('subscribed');
        localStorage.setItem('refuses', refuses ? 'yes' : '');
      }, refusesAnother),
    /** Resolves once the notification is on display. Chromium would forget it if `shown` were called before that. */
    async deliver(notice = service.notices().at(-1)) {
      await inWorker(() => {
        const show = self.registration.showNotification;
        self.displayed = new Promise((resolve) => {
          self.registration.showNotification = (...args) => {
            self.registration.showNotification = show;
            resolve(self.registration.showNotification(...args));
            return self.displayed;
          };
        });
      });
      await devTools.send('ServiceWorker.deliverPushMessage', {
        origin: new URL(registration.scopeURL).origin,
        registrationId: registration.registrationId,
        data: JSON.stringify(notice),
      });
      await inWorker(() => self.displayed);
    },
    shown: () =>
      inWorker(async () => (await self.registration.getNotifications()).map(({ title, body }) => `${title}: ${body}`)),
    tap: () =>
      inWorker(async () => {
        const [notification] = await self.registration.getNotifications();
        self.dispatchEvent(new NotificationEvent('notificationclick', { notification }));
      }),
  };
}
