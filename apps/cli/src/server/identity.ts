// Decides whether a command acts as the owner, or as the agent whose session it runs in.

import { existsSync, readFileSync } from 'node:fs';
import { type Home, ISSUER_VARIABLE, SESSION_VARIABLE, TOKEN_VARIABLE } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { ancestorSessions } from './ancestry.ts';

/** Returns undefined if the file is missing or damaged. The server recreates a lost owner key. */
function readSecret(path: string): string | undefined {
  try {
    return /^[\w.-]+$/.exec(readFileSync(path, 'utf8').trim())?.[0];
  } catch {
    return undefined;
  }
}

/**
 * Returns the id of the session that this command runs in, if that session belongs to this home. The ancestors'
 * environments are checked first, so that an agent cannot become the owner or another agent by changing a variable. An
 * agent's token starts with its session's id.
 */
export function enclosingSession(home: Home): string | undefined {
  const ids = [...ancestorSessions(), process.env[TOKEN_VARIABLE]?.split('.')[0], process.env[SESSION_VARIABLE]];
  return ids.find((id) => id && existsSync(home.session(id)));
}

/**
 * Returns the agent's token if this command runs under an agent. Some agents hide secret-looking variables from the
 * commands that they run, so the token is also read from the session's folder.
 */
export function agentToken(home: Home): string | undefined {
  const id = enclosingSession(home);
  const token = process.env[TOKEN_VARIABLE];
  // A process that outlives its removed session must not become the owner.
  if (!id) return process.env[ISSUER_VARIABLE] === home.root ? (token ?? '') : undefined;
  return token?.startsWith(`${id}.`) ? token : readSecret(home.agentToken(id));
}

/**
 * Returns the owner key, with the enclosing session's id appended. The server needs that id because only the server
 * knows whether someone has started an agent by hand in the session.
 */
function ownerToken(home: Home): string | undefined {
  const [key, id] = [readSecret(home.ownerKey), enclosingSession(home)];
  return key && id ? `${key}~${id}` : key;
}

export function localToken(home: Home): string | undefined {
  return agentToken(home) ?? ownerToken(home);
}

/**
 * Throws if an agent runs this command. Commands that work without the server use this, since the server cannot refuse
 * them.
 */
export function refuseAgents(home: Home, action: string): void {
  if (agentToken(home) === undefined) return;
  throw new RoamError(
    'refused',
    `${action}: only a person may do that, and this command runs in an agent's session.`,
    'Ask a person to do it.',
  );
}
