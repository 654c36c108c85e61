import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import type { Home } from '@roam/home/home';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import { sessionIdInToken } from '../agents/agent-token.ts';
import { hashSecret, isSameSecret } from '../platform/secrets.ts';
import { parseActingFor } from './acting-for.ts';
import type { Devices } from './devices.ts';
import { invalidCredentialError, type Principal } from './principal.ts';
import type { Shares } from './shares.ts';

/** Works out who a token belongs to. Throws if it belongs to nobody. */
export type Authenticate = (token: string | undefined, connection: Socket) => Promise<Principal>;

interface AuthenticatorDeps {
  home: Home;
  devices: Devices;
  agents: AgentRegistry;
  shares: Shares;
  remoteShares: { withToken(token: string): Promise<Principal | undefined> };
}

export function isUnixSocket(connection: Socket): boolean {
  // Ask the listening server. The connection's own address is empty for a Unix socket, but also for a closed TCP socket.
  return typeof (connection as Socket & { server?: { address(): unknown } }).server?.address() === 'string';
}

export function authenticator({ home, devices, agents, shares, remoteShares }: AuthenticatorDeps): Authenticate {
  const ownerKey = readOrCreateKey(home.ownerKey);

  return async (token = '', connection) => {
    // The owner key works only on the Unix socket, so a stolen copy is of no use from another machine.
    // Inside a session, the CLI sends `KEY~SESSION`. If an agent was started there by hand, the request is that agent's.
    const [key = '', suffix = ''] = token.split('~');
    if (isUnixSocket(connection) && isSameSecret(key, ownerKey)) {
      const agent = agents.get(suffix);
      if (agent && (await agent.isAgentNow())) return { kind: 'agent', sessionId: suffix, name: agent.session.name };
      return { kind: 'owner', device: null };
    }

    const sessionId = sessionIdInToken(token);
    if (sessionId) {
      const agent = agents.get(sessionId);
      if (!agent?.isTokenValid || agent.record?.tokenHash !== hashSecret(token)) throw invalidCredentialError('agent');
      return { kind: 'agent', sessionId, name: agent.session.name };
    }

    const device = await devices.withToken(key);
    if (device && key === token) return { kind: 'owner', device };
    const person = device?.isHub ? parseActingFor(suffix) : undefined;
    if (device && person) {
      const { id, name, share } = person;
      if (share === undefined) return { kind: 'owner', device, via: { id, name } };
      return { ...(await shares.guest({ sub: id, name, share })), hubDeviceId: device.id };
    }
    const guest = (await remoteShares.withToken(token)) ?? (await shares.withToken(token));
    if (guest) return guest;
    throw invalidCredentialError('owner');
  };
}

function readOrCreateKey(path: string): string {
  const stored = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  if (stored) return stored;
  const key = randomBytes(32).toString('base64url');
  writeFileSync(path, `${key}\n`, { mode: 0o600 });
  return key;
}
