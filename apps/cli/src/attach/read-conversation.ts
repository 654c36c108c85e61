// A conversation link has no terminal, so `logs` and `attach` print the agent's conversation as text.

import { setTimeout as delay } from 'node:timers/promises';
import { LiveSocket } from '@roam/client/live-socket';
import { errorCode, type RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import { escapeHiddenCharacters, isRunningOrDormant } from '@roam/protocol/session-text';
import type { EventFrame } from '@roam/protocol/sockets';
import { dialogLines } from '../output/agent-text.ts';
import { ConversationText } from '../output/conversation-text.ts';
import { escapeControls } from '../output/print.ts';
import type { Server } from '../server/connect.ts';

const RETRY_MS = 500;

/**
 * Asks the server each time, because a link that showed the terminal can later change to show only the conversation.
 */
export async function hasConversationLink({ api, login }: Server): Promise<boolean> {
  return login?.guest !== undefined && (await api('POST /devices/check-in')).guest?.shows === 'conversation';
}

interface NewLines {
  session: Session;
  /** Their control characters are already escaped. */
  lines: string[];
  /** These are the last lines for now. */
  isUpToDate?: boolean;
}

interface ReadOptions {
  follow?: boolean;
  /** Begins with only this many entries, from the end. */
  last?: number;
  /** The session, for `attach`. A failure of the first read is then no error, and others see that this person is there. */
  attachedTo?: Session;
}

/** `next` resolves once the session or its conversation may have changed since the last call. */
function watchChanges({ transport }: Server, id: string, isPresent: boolean) {
  let hasChanged = false;
  let refusal: RoamError | undefined;
  let endWait = () => {};
  const wake = () => {
    hasChanged = true;
    endWait();
  };
  const socket: LiveSocket<EventFrame> = new LiveSocket<EventFrame>(transport, {
    path: '/events',
    hello: () => ({}),
    onFrame({ header }) {
      if (header.type === 'sessions') socket.send({ type: 'follow', conversations: [id] });
      if (header.type === 'sessions' && isPresent) socket.send({ type: 'visit', session: id });
      wake();
    },
    onConnection(connection) {
      if (connection.state === 'refused') refusal = connection.error;
      wake();
    },
  });
  return {
    close: () => socket.close(),
    async next(): Promise<void> {
      if (!hasChanged) {
        await new Promise<void>((resolve) => {
          endWait = resolve;
        });
      }
      hasChanged = false;
      if (refusal) throw refusal;
    },
  };
}

/** Yields the conversation so far. With `follow`, it goes on until the agent ends, through idle stops and lost connections. */
export async function* readConversation(
  server: Server,
  id: string,
  { follow = false, last, attachedTo }: ReadOptions,
): AsyncGenerator<NewLines> {
  const { api } = server;
  const params = { id };
  const text = new ConversationText();
  const changes = follow ? watchChanges(server, id, attachedTo !== undefined) : undefined;
  let cursor: string | undefined;
  let shown: Session | undefined;
  let isReconnecting = false;
  try {
    for (;;) {
      try {
        const session = await api('GET /sessions/:id', { params });
        for await (const update of await api('GET /sessions/:id/conversation/stream', {
          params,
          query: { cursor, last },
        })) {
          cursor = update.cursor;
          yield { session, lines: text.newLines(update) };
        }
        yield { session, lines: stateLines(shown, session, follow).map(escapeControls), isUpToDate: true };
        if (!changes || !isRunningOrDormant(session)) return;
        shown = session;
        isReconnecting = false;
      } catch (error) {
        const isTemporary = ['unreachable', 'stopping', 'rate-limited'].includes(`${errorCode(error)}`);
        const session = shown ?? attachedTo;
        if (!changes || !session || !isTemporary) throw error;
        if (!isReconnecting) yield { session, lines: ['[roam: reconnecting...]'] };
        isReconnecting = true;
      }
      await (isReconnecting ? delay(RETRY_MS) : changes.next());
    }
  } finally {
    changes?.close();
  }
}

function stateLines(before: Session | undefined, { state, prompt }: Session, follow: boolean): string[] {
  if (prompt) return prompt.id === before?.prompt?.id ? [] : dialogLines(prompt).map(escapeHiddenCharacters);
  if (!follow || state === before?.state) return [];
  return [`[roam: ${state === 'needs-input' ? 'waiting for its owner' : state}]`];
}
