import type { Choice } from '@roam/protocol/agents';
import { choiceText } from '@roam/protocol/dialog-text';
import { RoamError } from '@roam/protocol/errors';
import { ANSWER_LIFETIME_MS } from '@roam/protocol/limits';
import type { Dialog } from '@roam/protocol/schemas';
import type { AuditEntry } from '@roam/protocol/sharing';
import type { AskAnswer } from '@roam/protocol/teams';
import { hasRole, notAllowedError } from '../access/authority.ts';
import { actorOf, type Principal } from '../access/principal.ts';
import { ANSWER_STEP_TIMEOUT_MS, type Answer, answerDialog } from '../agents/input/answer.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clock } from '../platform/clock.ts';
import type { AskRecord } from '../platform/database/records/team.ts';
import type { Audit } from '../sessions/audit.ts';
import type { Asks } from '../teams/asks.ts';
import type { RequestKey } from './request-key.ts';

export interface AnswerDeps {
  asks: Asks;
  audit: Audit;
  clock: Clock;
}

interface AnswerRequest {
  body: Answer;
  principal: Principal;
  revoked: AbortSignal;
  key: RequestKey;
}

/** Keys cannot be typed within a transaction. So each of these stages is stored just before its keys are typed. */
const TYPING_TEXT = 'typing text';
const SUBMITTED = 'given';

const ANSWER_AGAIN = 'Look at the dialog, and answer it again if it is still open.';

/** Answers a dialog or a go-ahead question, unless an earlier try of the same request did, or the answer comes too late. */
export async function answerOnce(deps: AnswerDeps, agent: SessionAgent, request: AnswerRequest): Promise<void> {
  const { asks, audit, clock } = deps;
  const { body, principal, revoked, key } = request;
  const { session, keyboard } = agent;

  if (key.earlier !== undefined) {
    const hasClosed = () =>
      keyboard.waitFor(ANSWER_STEP_TIMEOUT_MS, ({ detected }) => detected.dialog?.id !== body.dialog);
    const isOneKey = typeof body.choice === 'object' && 'key' in body.choice;
    if (key.earlier === SUBMITTED && (isOneKey || (await hasClosed()))) return;
    throw new RoamError(
      'unconfirmed',
      'The server stopped while it typed that answer, and has not typed it again.',
      ANSWER_AGAIN,
    );
  }
  if (key.isOlderThan(ANSWER_LIFETIME_MS))
    throw new RoamError('expired', 'That answer reached the server too late, so it was not given.', ANSWER_AGAIN);

  const ask = asks.openFor(session.id).find(({ id }) => id === body.dialog);
  if (ask) {
    if (typeof body.choice !== 'string') {
      const remedy = { cli: 'Use --approve or --deny; `roam asks` can add a note.', web: 'Choose Approve or Deny.' };
      throw new RoamError('bad-request', 'A go-ahead question is approved or denied.', remedy);
    }
    decideGoAhead(deps, ask, { approve: body.choice === 'approve' }, principal, () => key.store(SUBMITTED, session.id));
    return;
  }

  // Such an answer can submit or discard a draft, which is more than answering what the agent has asked.
  if (agent.tracker.observation?.detected.isObstacle && !hasRole(principal, 'drive'))
    throw notAllowedError(principal, "Type in the agent's terminal");

  const sender = actorOf(principal);
  await answerDialog(agent, body, {
    sender,
    clock,
    revoked,
    beforeText: () => key.storeBestEffort(TYPING_TEXT, session.id),
    beforeLastKey: () => key.storeBestEffort(SUBMITTED, session.id),
    onSubmitted: (dialog, subject) => audit.record(session.id, sender, ...auditEntryFor(dialog, subject, body.choice)),
  });
}

/** A guest who may answer an agent's dialogs still may not give a go-ahead. */
export function decideGoAhead(
  { asks }: { asks: Asks },
  ask: AskRecord,
  decision: AskAnswer,
  principal: Principal,
  inTransaction?: () => void,
): AskRecord {
  if (principal.kind !== 'owner') throw notAllowedError(principal, 'Give a go-ahead');
  return asks.decide(ask, decision, actorOf(principal), inTransaction);
}

/** Text for a set-up screen may be an API key, so it stays out of the audit trail. */
function auditEntryFor(dialog: Dialog, subject: string | undefined, choice: Choice): [AuditEntry['action'], string] {
  // An entry is short, and the start of a dialog's text may not say what it is about.
  const text =
    (dialog.kind === 'permission' && subject?.startsWith('approve ') && subject.replace('approve ', '')) || dialog.text;
  if (typeof choice === 'string') return [choice === 'approve' ? 'approved' : 'denied', text];
  const given = 'text' in choice && choice.text && dialog.kind === 'setup' ? '…' : choiceText(dialog, choice);
  return ['answered', `"${given.slice(0, 60)}" to: ${text}`];
}
