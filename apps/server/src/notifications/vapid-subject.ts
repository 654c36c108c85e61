import { isIP } from 'node:net';

const PRIVATE_NAME = /^[^.]*$|\.(localhost|local|localdomain|internal|lan|home|arpa|test|invalid|example)$/;

/** Whom a push service may contact. Apple's refuses every push whose subject is not at a real domain. */
export function vapidSubject(...urls: (string | undefined)[]): string {
  const hosts = urls.flatMap((url = '') => (URL.canParse(url) ? new URL(url).hostname : []));
  const real = hosts.find((host) => !isIP(host) && !PRIVATE_NAME.test(host));
  return real ? `https://${real}` : 'mailto:roam@example.com';
}
