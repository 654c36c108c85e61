// The variables that say how the server reaches the internet. The server gets these, and sessions get their own.

import { resolve } from 'node:path';

const PROXY_VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'];

/** Those that are set, under their upper-case names. One that is set and empty turns an earlier value off. */
export function networkVariables(env: NodeJS.ProcessEnv = process.env): Record<string, string> {
  const found: Record<string, string> = {};
  for (const name of PROXY_VARIABLES) {
    // Lower case wins, as it does for curl.
    const [lower, upper] = [env[name.toLowerCase()], env[name]];
    const value = lower || (upper ?? lower);
    if (value !== undefined) found[name] = value;
  }
  // The server runs in another folder than its caller.
  const certificates = env.NODE_EXTRA_CA_CERTS;
  if (certificates !== undefined) found.NODE_EXTRA_CA_CERTS = certificates && resolve(certificates);
  return found;
}
