// Fills the gaps in undici's handling of the proxy variables, so that they work as they do for curl.

import { BlockList, isIP } from 'node:net';

const LOOPBACK = ['127.0.0.0/8', '::1'];

const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** Whether the host is this machine, or an address that NO_PROXY covers. undici matches the names in NO_PROXY itself. */
export function isDirectHost(hostname: string, noProxy = ''): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  if (!isIP(host)) return /(^|\.)localhost\.?$/.test(host);
  const direct = new BlockList();
  for (const entry of [...LOOPBACK, ...noProxy.split(/[,\s]+/)]) {
    const [, address = '', prefix] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? [];
    const bits = isIP(address) === 6 ? 128 : 32;
    if (isIP(address) && Number(prefix ?? bits) <= bits)
      direct.addSubnet(address, Number(prefix ?? bits), familyOf(address));
  }
  return direct.check(host, familyOf(host));
}

/** Whether NO_PROXY has this name or a domain above it, for the connections that undici does not make. */
export function isInNoProxy(hostname: string, noProxy: string): boolean {
  const domains = noProxy.split(/[,\s]+/).map((entry) => entry.toLowerCase().replace(/^\*?\.|:\d+$/g, ''));
  return domains.some((domain) => domain === '*' || (domain !== '' && `.${hostname}`.endsWith(`.${domain}`)));
}

/** A proxy may be given as `host:port`. An error names the variable and not its value, which may hold a password. */
export function proxyUrl(variable: string, value = ''): string {
  const url = !value || value.includes('://') ? value : `http://${value}`;
  if (url && !URL.canParse(url)) throw new Error(`${variable} is not a URL such as http://proxy.example.com:3128`);
  return url;
}
