import type { Choice } from '@roam/protocol/agents';
import { RoamError } from '@roam/protocol/errors';
import { ANSWER_LIFETIME_MS } from '@roam/protocol/limits';
import { actorOf, type Principal } from '../access/principal.ts';
import { answer, STEP_MS } from '../agents/input/answer.ts';
import type { Occupant } from '../agents/session-agent.ts';
import type { RequestKey } from '../api/request-keys.ts';
import type { Audit } from '../sessions/audit.ts';
import type { Asks } from '../teams/asks.ts';
import { answerEntry } from './audit-answers.ts';

export interface AnswerParts {
  asks: Asks;
  audit: Audit;
}

interface AnswerCall {
  body: { dialog: string; choice: Choice };
  principal: Principal;
  credential: AbortSignal;
  key: RequestKey;
}

/** How far an answer got. Keys cannot be typed in a transaction, so each stage is stored just before its keys. */
const TYPING_TEXT = 'typing text';
const GIVEN = 'given';

/** Answers a dialog or a go-ahead question, unless an earlier try of the same request did, or the answer is late. */
export async function answerOnce(parts: AnswerParts, occupant: Occupant, call: AnswerCall): Promise<void> {
  const { asks, audit } = parts;
  const { body, principal, credential, key } = call;
  const { session, keyboard } = occupant;

  if (key.earlier !== undefined) {
    const isClosed = () => keyboard.sees(STEP_MS, ({ verdict }) => verdict.dialog?.id !== body.dialog);
    if (key.earlier === GIVEN && (await isClosed())) return;
    throw new RoamError(
      'unconfirmed',
      'The server stopped while it typed that answer, and has not typed it again.',
      'Look at the dialog, and answer it again if it is still open.',
    );
  }
  if (key.isOlderThan(ANSWER_LIFETIME_MS))
    throw new RoamError(
      'expired',
      'That answer reached the server too late, so it was not given.',
      'Look at the dialog, and answer it again if it is still open.',
    );

  if (asks.answerAsDialog(session, body, principal, () => key.store(GIVEN, session.id))) return;
  await answer(occupant, body, {
    sender: actorOf(principal),
    credential,
    beforeText: () => key.storeIfPossible(TYPING_TEXT, session.id),
    beforeLastKey: () => key.storeIfPossible(GIVEN, session.id),
    onGiven: (dialog) => audit.record(session.id, principal, ...answerEntry(dialog, body.choice)),
  });
}
