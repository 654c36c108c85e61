import type { Server } from './connect.ts';
import { agentToken } from './identity.ts';

/** This machine's variables mean nothing to a remote server, and an agent does not choose variables. */
export function ownEnvironment({ login, home }: Server): Record<string, string> | undefined {
  return login || agentToken(home) ? undefined : (process.env as Record<string, string>);
}
