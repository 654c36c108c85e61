// Whom a command acts as: a person, or the agent whose session it runs in.

import { existsSync, readFileSync } from 'node:fs';
import { type Home, ISSUER_VARIABLE, SESSION_VARIABLE, TOKEN_VARIABLE } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { ancestorSessions } from './ancestry.ts';

/** Gives nothing for a file that is missing or damaged. A server writes the owner's key again. */
function readSecret(path: string): string | undefined {
  try {
    return /^[\w.-]+$/.exec(readFileSync(path, 'utf8').trim())?.[0];
  } catch {
    return undefined;
  }
}

/**
 * The id of the session of this home that this command runs in. Its ancestors count first, so that clearing or changing
 * a variable does not make an agent the owner, or another agent. An agent's credential begins with the id.
 */
export function enclosingSession(home: Home): string | undefined {
  const ids = [...ancestorSessions(), process.env[TOKEN_VARIABLE]?.split('.')[0], process.env[SESSION_VARIABLE]];
  return ids.find((id) => id && existsSync(home.session(id)));
}

/** Some agents keep variables named like secrets from their commands, so the session's folder has it too. */
export function agentToken(home: Home): string | undefined {
  const id = enclosingSession(home);
  const token = process.env[TOKEN_VARIABLE];
  // What outlives its session's removal does not become the owner.
  if (!id) return process.env[ISSUER_VARIABLE] === home.root ? (token ?? '') : undefined;
  return token?.startsWith(`${id}.`) ? token : readSecret(home.agentToken(id));
}

/** Only the server knows whether someone has started an agent by hand in this session, so it is told which that is. */
function ownerToken(home: Home): string | undefined {
  const [key, id] = [readSecret(home.ownerKey), enclosingSession(home)];
  return key && id ? `${key}~${id}` : key;
}

export function localToken(home: Home): string | undefined {
  return agentToken(home) ?? ownerToken(home);
}

/** For what the CLI does by itself, with no server to refuse it. */
export function refuseAgents(home: Home, deed: string): void {
  if (agentToken(home) === undefined) return;
  throw new RoamError(
    'refused',
    `${deed}: that is for a person, and this is an agent's session.`,
    'Ask a person to do it.',
  );
}
