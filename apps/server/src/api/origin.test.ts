import { expect, test } from 'vitest';
import { checkHost, checkOrigin } from './origin.ts';

const local = { host: '127.0.0.1', publicUrl: 'https://roam.example.com/sub', machineName: 'box' };
const open = { ...local, host: '0.0.0.0' };

function passes(check, ...args) {
  try {
    check(...args);
    return true;
  } catch {
    return false;
  }
}

test.each([
  ['localhost:9000', local, true],
  ['[::1]:7626', local, true],
  ['192.168.1.5:7626', open, true],
  ['ROAM.example.com', local, true],
  ['box:7626', open, true],
  ['box:7626', local, false],
  ['127.0.0.1.example.org', local, false],
  ['roam.example.com.example.org', local, false],
  [undefined, local, false],
])('checkHost decides correctly for the host %s', (host, known, expected) =>
  expect(passes(checkHost, host, known)).toBe(expected),
);

test.each([
  ['http://localhost:9000', 'localhost:9000', true],
  ['https://roam.example.com', '127.0.0.1:7626', true],
  ['http://roam.example.com', '127.0.0.1:7626', false],
  ['http://localhost:3000', 'localhost:9000', false],
  ['file://', 'localhost', false],
  ['', 'localhost', false],
])('checkOrigin decides correctly for the origin %s at the host %s', (origin, host, expected) =>
  expect(passes(checkOrigin, origin, host, local)).toBe(expected),
);
