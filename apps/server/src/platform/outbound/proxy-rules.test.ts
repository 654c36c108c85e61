import { expect, test } from 'vitest';
import { isDirectHost, proxyUrl } from './proxy-rules.ts';

test('this machine, and the addresses and ranges in NO_PROXY, are reached directly', () => {
  const noProxy = 'example.com, 10.0.0.0/8,192.0.2.7 2001:db8::/32,198.51.100.0/99,,/';
  for (const host of ['localhost', 'app.localhost', '127.0.0.9', '[::1]', '10.2.3.4', '192.0.2.7', '[2001:db8::1]'])
    expect(isDirectHost(host, noProxy), host).toBe(true);
  for (const host of ['localhost.example.com', 'notlocalhost', '127.example.com', '192.0.2.8', '198.51.100.1'])
    expect(isDirectHost(host, noProxy), host).toBe(false);
});

test('a proxy needs no scheme, and one that is no URL is named without its password', () => {
  expect(proxyUrl('HTTP_PROXY', 'proxy.test:3128')).toBe('http://proxy.test:3128');
  expect(proxyUrl('HTTP_PROXY', undefined)).toBe('');
  expect(() => proxyUrl('HTTP_PROXY', 'http://me:secret@proxy.test:port')).toThrow(
    /^HTTP_PROXY is not a URL(?!.*secret)/,
  );
});
