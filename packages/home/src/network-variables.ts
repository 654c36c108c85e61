// The proxy and certificate variables that the server needs to reach the internet. Sessions do not inherit them from
// the server: each session has its own environment.

import { resolve } from 'node:path';

const PROXY_VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'];

/**
 * Returns the network variables that are set, under upper-case names. Empty variables are included, so that they can
 * override an earlier value.
 */
export function networkVariables(env: NodeJS.ProcessEnv = process.env): Record<string, string> {
  const found: Record<string, string> = {};
  for (const name of PROXY_VARIABLES) {
    // The lower-case name takes precedence, as it does in curl.
    const [lower, upper] = [env[name.toLowerCase()], env[name]];
    const value = lower || (upper ?? lower);
    if (value !== undefined) found[name] = value;
  }
  // Make the path absolute, because the server runs in a different folder from its caller.
  const certificates = env.NODE_EXTRA_CA_CERTS;
  if (certificates !== undefined) found.NODE_EXTRA_CA_CERTS = certificates && resolve(certificates);
  return found;
}
