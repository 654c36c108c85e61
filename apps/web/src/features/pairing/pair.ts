import { api, token } from '../../api/client.ts';

// The order matters, because most user agents also contain the names of older browsers.
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Mac: /Mac OS/,
  Windows: /Windows/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

export const isInstalled = matchMedia('(display-mode: standalone)').matches;

function deviceName(): string {
  const match = (names: Record<string, RegExp>) =>
    Object.entries(names).find(([, pattern]) => pattern.test(navigator.userAgent))?.[0];
  return [isInstalled ? 'App' : (match(BROWSERS) ?? 'Browser'), match(SYSTEMS)].filter(Boolean).join(' on ');
}

/** Pairs this browser. `code` can be a short code, the secret from a link, or a whole pasted link. */
export async function pair(code: string): Promise<void> {
  const paired = await api('POST /devices', { body: { code: code.slice(code.indexOf('#') + 1), name: deviceName() } });
  token.set(paired.token);
}

/**
 * Pairs this browser through a link. A browser that is already paired keeps its identity, and does not use the link.
 */
export async function pairByLink(secret: string): Promise<void> {
  const isPaired = token.get() && (await api('POST /devices/check-in').catch(() => undefined));
  if (!isPaired) await pair(secret);
}
