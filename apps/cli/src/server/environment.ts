import { currentUmask, withUmask } from '@roam/home/umask';
import type { Server } from './connect.ts';
import { agentToken } from './identity.ts';

/**
 * Returns this command's environment and umask, to send with a request. Returns undefined for a remote server, where
 * this machine's variables mean nothing, and for an agent, which may not choose variables.
 */
export function environmentToSend({ login, home }: Server): Record<string, string> | undefined {
  return login || agentToken(home) ? undefined : withUmask(process.env as Record<string, string>, currentUmask());
}
