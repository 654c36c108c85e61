import { randomBytes } from 'node:crypto';
import { hashSecret } from '../platform/secrets.ts';

/** Each run of a dispatched agent gets a new token, which starts with the session's id. Only the hash is stored. */
export function issueAgentToken(sessionId: string): { token: string; hash: string } {
  const token = `${sessionId}.${randomBytes(32).toString('base64url')}`;
  return { token, hash: hashSecret(token) };
}

/** The session that a token claims to belong to. Returns undefined if the text does not have the form of an agent's token. */
export const sessionIdInToken = (token: string) => /^(\w+)\.[\w-]{43}$/.exec(token)?.[1];
