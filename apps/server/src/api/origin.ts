import { isIP } from 'node:net';
import { RoamError } from '@roam/protocol/errors';
import { isLoopback } from '../platform/loopback.ts';

export interface KnownNames {
  /** The host that the server is bound to. */
  host: string;
  publicUrl: string | undefined;
  machineName: string;
}

const SET_PUBLIC_URL =
  "If that is how you reach roam, then on the server's machine set public_url to that address in config.toml and run `roam restart`, or run `roam restart --public-url URL`.";

const parseUrl = (text: string) => (URL.canParse(text) ? new URL(text) : undefined);

/**
 * Refuses an unknown host name, to prevent DNS rebinding. An IP address cannot be rebound, so it always passes. The
 * port is ignored, since a tunnel can use any port.
 */
export function checkHost(hostHeader: string | undefined, known: KnownNames): void {
  const name = parseUrl(`http://${hostHeader ?? ''}`)?.hostname ?? '';
  const ownNames = isLoopback(known.host) ? [] : [known.host, known.machineName, `${known.machineName}.local`];
  const names = [...ownNames, parseUrl(known.publicUrl ?? '')?.hostname].map((own) => own?.toLowerCase());
  if (isLoopback(name) || isIP(name.replace(/^\[|\]$/g, '')) || names.includes(name)) return;
  throw new RoamError('bad-host', `This server does not answer to the name "${hostHeader ?? ''}".`, SET_PUBLIC_URL);
}

/**
 * Refuses a request from a web page unless the page's origin is the requested host or the public URL. A request without
 * an Origin header comes from a program, and passes.
 */
export function checkOrigin(origin: string | undefined, hostHeader: string | undefined, known: KnownNames): void {
  if (origin === undefined) return;
  const page = parseUrl(origin);
  if (page && /^https?:$/.test(page.protocol)) {
    if (page.host === parseUrl(`${page.protocol}//${hostHeader}`)?.host) return;
    if (page.origin === parseUrl(known.publicUrl ?? '')?.origin) return;
  }
  throw new RoamError('bad-origin', `This server does not accept requests from pages at ${origin}.`, SET_PUBLIC_URL);
}
