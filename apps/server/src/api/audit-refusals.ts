import { codeOf, messageOf } from '@roam/protocol/errors';
import type { Audit } from '../sessions/audit.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import type { OnFailure } from './api.ts';

/** Puts what an agent was refused in its own trail, and in that of the session that it aimed at. */
export function auditRefusals(audit: Audit, sessions: Sessions): OnFailure {
  return (error, principal, reference) => {
    if (principal?.kind !== 'agent' || (codeOf(error) !== 'refused' && codeOf(error) !== 'limit-reached')) return;
    const target = sessions.all().find(({ id, name }) => reference && (name === reference || id.startsWith(reference)));
    const isOnOther = target && target.id !== principal.sessionId;
    const cause = messageOf(error);
    if (isOnOther) audit.recordOnce(target.id, principal, 'refused', cause, cause);
    const detail = isOnOther ? `on "${target.name}": ${cause}` : cause;
    audit.recordOnce(principal.sessionId, principal, 'refused', detail, detail);
  };
}
