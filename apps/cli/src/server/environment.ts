import { ownUmask, withUmask } from '@roam/home/umask';
import type { Server } from './connect.ts';
import { agentToken } from './identity.ts';

/** With this command's umask. This machine's variables mean nothing to a remote server, and an agent does not choose variables. */
export function ownEnvironment({ login, home }: Server): Record<string, string> | undefined {
  return login || agentToken(home) ? undefined : withUmask(process.env as Record<string, string>, ownUmask());
}
