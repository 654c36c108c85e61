// The service worker lets the app open without a network, and shows push notifications. It never handles API requests.

import { openNotice, showNotice } from './notifications.ts';
import { assetFor, keepPage, pageFor } from './offline.ts';

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;

self.addEventListener('install', (event) => {
  self.skipWaiting();
  event.waitUntil(fetch(scope).then(keepPage));
});
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('fetch', (event) => {
  const { url, mode, method } = event.request;
  if (method !== 'GET' || url.startsWith(`${scope}api/`)) return;
  if (url.startsWith(`${scope}assets/`)) event.respondWith(assetFor(event));
  else if (mode === 'navigate') event.respondWith(pageFor(event));
});

self.addEventListener('push', (event) => event.waitUntil(showNotice(event.data?.json())));
self.addEventListener('notificationclick', (event) => event.waitUntil(openNotice(event.notification)));
