import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { RoamError } from '@roam/protocol/errors';
import type { Device } from '@roam/protocol/schemas';
import type { Devices } from './devices.ts';

/** Who a request is from. The owner comes through a paired device, or with the owner key. */
export type Principal = { kind: 'owner'; device: Device | null } | { kind: 'agent'; device: null; sessionId: string };

export type Authenticate = (token: string | undefined, connection: Socket) => Promise<Principal>;

const digest = (text: string) => createHash('sha256').update(text).digest();

const AGENT_TOKEN = /^(\w+)\.[\w-]{43}$/;

/** An agent's credential names its session. Only the hash is kept. */
export function issueAgentToken(sessionId: string): { token: string; hash: string } {
  const token = `${sessionId}.${randomBytes(32).toString('base64url')}`;
  return { token, hash: digest(token).toString('hex') };
}

export function isUnixSocket(connection: Socket): boolean {
  // Asked of the listener, as a TCP socket that has just closed has no address either.
  return typeof (connection as Socket & { server?: { address(): unknown } }).server?.address() === 'string';
}

export function notPaired(): RoamError {
  return new RoamError(
    'unauthorized',
    'This device is not paired with the server, or was revoked.',
    "Run `roam pair` on the server's machine, and open the link or give it to `roam login`.",
  );
}

/** The owner key counts only on the Unix socket, so a copy of it is of no use from elsewhere. */
export function authenticator(
  ownerKeyPath: string,
  devices: Devices,
  agentTokenHash: (sessionId: string) => string | undefined,
): Authenticate {
  const ownerKey = digest(readOrCreateKey(ownerKeyPath));
  return async (token = '', connection) => {
    if (isUnixSocket(connection) && timingSafeEqual(digest(token), ownerKey)) return { kind: 'owner', device: null };
    const sessionId = AGENT_TOKEN.exec(token)?.[1];
    if (sessionId) {
      if (agentTokenHash(sessionId) === digest(token).toString('hex'))
        return { kind: 'agent', device: null, sessionId };
      throw new RoamError(
        'unauthorized',
        "This is the credential of an agent's run that has ended.",
        'Each launch has its own. A person can use a terminal outside the session.',
      );
    }
    const device = await devices.withToken(token);
    if (!device) throw notPaired();
    return { kind: 'owner', device };
  };
}

function readOrCreateKey(path: string): string {
  const stored = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  if (stored) return stored;
  const key = randomBytes(32).toString('base64url');
  writeFileSync(path, `${key}\n`, { mode: 0o600 });
  return key;
}
