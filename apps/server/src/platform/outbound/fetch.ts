// Makes the server's requests to other hosts. It uses undici, because Node 20's own fetch ignores the proxy variables.
// Node itself handles NODE_EXTRA_CA_CERTS.

import { networkVariables } from '@roam/home/network-variables';
import type { Dispatcher } from 'undici';
import { isDirectHost, proxyUrl } from './proxy-rules.ts';

const { HTTP_PROXY, HTTPS_PROXY, NO_PROXY = '' } = networkVariables();

let proxied: Dispatcher | undefined;
let direct: Dispatcher | undefined;

/**
 * Like `fetch`, but never follows a redirect, which could send a key or a secret header to a host that the user did not
 * choose.
 */
export async function outboundFetch(url: string | URL | Request, request?: RequestInit): Promise<Response> {
  // undici is loaded on the first request, since most servers never make one.
  const { Agent, EnvHttpProxyAgent, fetch } = await import('undici');
  const target = new URL(`${url}`);
  let dispatcher: Dispatcher;
  if (isDirectHost(target.hostname, NO_PROXY)) {
    direct ??= new Agent();
    dispatcher = direct;
  } else {
    proxied ??= new EnvHttpProxyAgent({
      httpProxy: proxyUrl('HTTP_PROXY', HTTP_PROXY),
      httpsProxy: proxyUrl('HTTPS_PROXY', HTTPS_PROXY),
      noProxy: NO_PROXY,
      // Most proxies allow a tunnel only to port 443, so plain HTTP goes as an ordinary request.
      proxyTunnel: false,
    });
    dispatcher = proxied;
  }
  // undici's types and Node's describe the same interface, at different versions.
  return fetch(target, { ...(request as object), redirect: 'manual', dispatcher }) as unknown as Promise<Response>;
}

/**
 * Returns the message of the innermost cause, because fetch and the SDKs wrap it in errors that say only that the
 * request failed.
 */
export function describeNetworkError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause = error instanceof AggregateError ? error.errors[0] : error.cause;
  return cause instanceof Error ? describeNetworkError(cause) : error.message;
}
