// A conversation link has no terminal, so `logs` and `attach` print the agent's conversation as text.

import { setTimeout as delay } from 'node:timers/promises';
import { errorCode } from '@roam/protocol/errors';
import { MAX_ENTRIES } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import { escapeHiddenCharacters, isRunningOrDormant } from '@roam/protocol/session-text';
import { dialogLines } from '../output/agent-text.ts';
import { escapeControls } from '../output/print.ts';
import type { Server } from '../server/connect.ts';
import { ConversationText } from './conversation-text.ts';

const POLL_MS = 500;
const RECENT_ENTRIES = 20;

/**
 * Asks the server each time, because a link that showed the terminal can later change to show only the conversation.
 */
export async function hasConversationLink({ api, login }: Server): Promise<boolean> {
  return login?.guest !== undefined && (await api('POST /devices/check-in')).guest?.shows === 'conversation';
}

export interface ConversationUpdate {
  session: Session;
  /** The new lines, with control characters already escaped. */
  lines: string[];
}

/**
 * Yields the conversation so far. With `follow`, it polls for more until the agent ends, and continues through idle
 * stops and lost connections. A failure of the first read is an error, unless the caller passes a `known` session.
 */
export async function* readConversation(
  { api }: Server,
  id: string,
  follow: boolean,
  known?: Session,
): AsyncGenerator<ConversationUpdate> {
  const params = { id };
  const text = new ConversationText();
  const read = (limit: number) => api('GET /sessions/:id/conversation', { params, query: { limit } });
  let shown: Session | undefined;
  let isReconnecting = false;
  for (;;) {
    try {
      const session = await api('GET /sessions/:id', { params });
      const recent = await read(RECENT_ENTRIES);
      const newLines = text.newLines(text.hasGapBefore(recent) ? await read(MAX_ENTRIES) : recent);
      yield { session, lines: [...newLines, ...stateLines(shown, session, follow)].map(escapeControls) };
      if (!follow || !isRunningOrDormant(session)) return;
      shown = session;
      isReconnecting = false;
    } catch (error) {
      const isTemporary = ['unreachable', 'stopping', 'rate-limited'].includes(`${errorCode(error)}`);
      const session = shown ?? known;
      if (!follow || !session || !isTemporary) throw error;
      if (!isReconnecting) yield { session, lines: ['[roam: reconnecting...]'] };
      isReconnecting = true;
    }
    await delay(POLL_MS);
  }
}

function stateLines(before: Session | undefined, { state, prompt }: Session, follow: boolean): string[] {
  if (prompt) return prompt.id === before?.prompt?.id ? [] : dialogLines(prompt).map(escapeHiddenCharacters);
  if (!follow || state === before?.state) return [];
  return [`[roam: ${state === 'needs-input' ? 'waiting for its owner' : state}]`];
}
