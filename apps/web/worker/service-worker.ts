// The service worker lets the app open without a network, and shows push notifications. It never handles API requests.

import { closeOutdated, openNotification, showNotification } from './notifications.ts';
import { cachePage, serveAsset, servePage } from './offline.ts';

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;

self.addEventListener('install', (event) => {
  self.skipWaiting();
  event.waitUntil(fetch(scope).then(cachePage));
});
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('fetch', (event) => {
  const { url, mode, method } = event.request;
  if (method !== 'GET' || url.startsWith(`${scope}api/`)) return;
  if (url.startsWith(`${scope}assets/`)) event.respondWith(serveAsset(event));
  else if (mode === 'navigate') event.respondWith(servePage(event));
});

self.addEventListener('push', (event) => event.waitUntil(showNotification(event.data?.json())));
self.addEventListener('message', (event) => {
  if (event.data.type === 'sessions') event.waitUntil(closeOutdated(event.data.sessions));
});
self.addEventListener('notificationclick', (event) => event.waitUntil(openNotification(event.notification)));
