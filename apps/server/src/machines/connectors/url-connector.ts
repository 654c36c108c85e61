import http from 'node:http';
import https from 'node:https';
import { networkVariables } from '@roam/home/network-variables';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { isDirectHost, isInNoProxy, proxyUrl } from '../../platform/outbound/proxy-rules.ts';
import { type Connector, KEEP_ALIVE } from './connector.ts';

const { HTTPS_PROXY, NO_PROXY = '' } = networkVariables();

/** An `http://` URL is on a private network, so only `https://` goes through the proxy that the variables name. */
export function agentFor(url: string): http.Agent {
  const { protocol, hostname } = new URL(url);
  if (protocol === 'http:') return new http.Agent(KEEP_ALIVE);
  const isDirect = !HTTPS_PROXY || isDirectHost(hostname, NO_PROXY) || isInNoProxy(hostname, NO_PROXY);
  return isDirect ? new https.Agent(KEEP_ALIVE) : new HttpsProxyAgent(proxyUrl('HTTPS_PROXY', HTTPS_PROXY), KEEP_ALIVE);
}

/** Reaches a machine at the URL of its pairing link. */
export function urlConnector(url: string): Connector {
  const agent = agentFor(url);
  return { url, agent, prepare: async () => {}, disconnect: () => agent.destroy() };
}
