import { expect, test } from 'vitest';
import { vapidSubject } from './vapid-subject.ts';

test.each([
  'http://localhost:7626',
  'http://127.0.0.1:7626',
  'https://[::1]',
  'https://192.168.1.5',
  'https://box',
  'https://box.local',
  'https://roam.home.arpa',
  undefined,
])('%s is no subject', (url) => {
  expect(vapidSubject(url)).toBe('mailto:roam@example.com');
  expect(vapidSubject(url, 'https://box.tailnet.ts.net:8443/roam')).toBe('https://box.tailnet.ts.net');
});
