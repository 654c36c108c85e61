import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import type { Devices } from './devices.ts';
import { credentialEnded, type GuestPrincipal, type Principal } from './principal.ts';

export type Authenticate = (token: string | undefined, connection: Socket) => Promise<Principal>;

export interface Bearers {
  devices: Devices;
  agent(
    sessionId: string,
  ): { tokenHash: string | undefined; session: { name: string }; holdsAgent(): Promise<boolean> } | undefined;
  /** Gives nothing for a token that is no guest's, and throws for one whose link has ended. */
  guest(token: string): Promise<GuestPrincipal | undefined>;
}

export const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

export const isSameSecret = (given: string, expected: string) =>
  timingSafeEqual(Buffer.from(hashOf(given)), Buffer.from(hashOf(expected)));

const AGENT_TOKEN = /^(\w+)\.[\w-]{43}$/;

/** An agent's credential names its session. Only the hash is kept. */
export function issueAgentToken(sessionId: string): { token: string; hash: string } {
  const token = `${sessionId}.${randomBytes(32).toString('base64url')}`;
  return { token, hash: hashOf(token) };
}

export function isUnixSocket(connection: Socket): boolean {
  // Asked of the listener, as a TCP socket that has just closed has no address either.
  return typeof (connection as Socket & { server?: { address(): unknown } }).server?.address() === 'string';
}

/**
 * The owner key counts only on the Unix socket, so a copy of it is of no use from elsewhere. `KEY~SESSION` is the key as
 * used inside a session, where it stands for any agent that was started there by hand.
 */
export function authenticator(ownerKeyPath: string, bearers: Bearers): Authenticate {
  const ownerKey = readOrCreateKey(ownerKeyPath);
  return async (token = '', connection) => {
    const [key = '', usedIn = ''] = token.split('~');
    if (isUnixSocket(connection) && isSameSecret(key, ownerKey)) {
      const occupant = bearers.agent(usedIn);
      const isAgent = occupant && (await occupant.holdsAgent());
      return isAgent
        ? { kind: 'agent', sessionId: usedIn, name: occupant.session.name }
        : { kind: 'owner', device: null };
    }
    const sessionId = AGENT_TOKEN.exec(token)?.[1];
    if (sessionId) {
      const agent = bearers.agent(sessionId);
      if (agent?.tokenHash !== hashOf(token)) throw credentialEnded('agent');
      return { kind: 'agent', sessionId, name: agent.session.name };
    }
    const device = await bearers.devices.withToken(token);
    const principal: Principal | undefined = device ? { kind: 'owner', device } : await bearers.guest(token);
    if (!principal) throw credentialEnded('owner');
    return principal;
  };
}

function readOrCreateKey(path: string): string {
  const stored = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  if (stored) return stored;
  const key = randomBytes(32).toString('base64url');
  writeFileSync(path, `${key}\n`, { mode: 0o600 });
  return key;
}
