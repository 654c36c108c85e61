import { api, token } from '../../api/client.ts';

// In order, since most browsers also claim to be the ones before them in history.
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

/** Takes a short code, a link's secret, or a whole link that was pasted. */
export async function pair(code: string): Promise<void> {
  const paired = await api('POST /devices', { body: { code: code.slice(code.indexOf('#') + 1), name: deviceName() } });
  token.set(paired.token);
}

/** A browser that is paired already stays the device that it is. */
export async function pairByLink(secret: string): Promise<void> {
  const isPaired = token.get() && (await api('POST /devices/check-in').catch(() => undefined));
  if (!isPaired) await pair(secret);
}
