import { errorCode, errorMessage } from '@roam/protocol/errors';
import type { Authority } from '../access/authority.ts';
import { actorOf, type Principal } from '../access/principal.ts';
import type { Audit } from '../sessions/audit.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import type { OnRequestError } from './api.ts';

interface AuditRefusalsDeps {
  audit: Audit;
  sessions: SessionRegistry;
  authority: Authority;
}

/** When an agent is refused, records that in the agent's own audit trail, and in the trail of the session that it aimed at. */
export function auditRefusals({ audit, sessions, authority }: AuditRefusalsDeps): OnRequestError {
  function findTarget(principal: Principal, reference = '') {
    try {
      return sessions.find(reference, (other) => authority.may(principal, 'read', other));
    } catch {
      return undefined;
    }
  }

  return (error, principal, reference) => {
    if (principal?.kind !== 'agent' || (errorCode(error) !== 'refused' && errorCode(error) !== 'limit-reached')) return;
    const actor = actorOf(principal);
    const target = findTarget(principal, reference);
    const isOtherSession = target && target.id !== principal.sessionId;
    const cause = errorMessage(error);
    if (isOtherSession) audit.recordUnlessRepeated(target.id, actor, 'refused', cause, cause);
    const detail = isOtherSession ? `on "${target.name}": ${cause}` : cause;
    audit.recordUnlessRepeated(principal.sessionId, actor, 'refused', detail, detail);
  };
}
