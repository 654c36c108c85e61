import { clearScreenDown, createInterface, cursorTo, type Key, moveCursor } from 'node:readline';
import { createApi } from '@roam/client/api';
import { LiveSocket } from '@roam/client/live-socket';
import { asGuest, parseReply } from '@roam/dashboard/reply';
import { Unsent } from '@roam/dashboard/unsent';
import { RoamError } from '@roam/protocol/errors';
import type { Role } from '@roam/protocol/roles';
import type { Dialog, Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-view';
import type { EventFrame } from '@roam/protocol/sockets';
import { plain } from '../output/print.ts';
import type { Server } from '../server/connect.ts';
import { readConversation } from './read-conversation.ts';

const HINTS: Record<Role, string> = {
  view: '',
  suggest: ' Type a line to propose it.',
  approve: " Type a line to propose it. An option's number, y or n answers a dialog.",
  drive: " Type a line to send it. An option's number, y or n answers a dialog, and Esc interrupts.",
};

const CTRL_BACKSLASH = '\x1c';

/** A key that was on its way when a dialog opened must not answer it. */
const UNREAD_MS = 400;

/** `attach` for a conversation link: prints the conversation as it goes on, above a line for the guest's own words. */
export async function attachToConversation(server: Server, first: Session, role: Role): Promise<never> {
  const { api, transport } = server;
  const params = { id: first.id };
  const { stdin, stdout } = process;
  const input = stdin.isTTY && stdout.isTTY ? createInterface(stdin, stdout) : undefined;
  let session = first;
  let dialogShownAt = Date.now();
  /** The dialog that was on show when the line was begun. A "y" must not approve one that has opened since. */
  let begunAt: Dialog | null | undefined;

  function print(...lines: string[]): void {
    if (lines.length === 0) return;
    if (input) {
      moveCursor(stdout, 0, -input.getCursorPos().rows);
      cursorTo(stdout, 0);
      clearScreenDown(stdout);
    }
    // readline goes up by the rows of the line before it draws that again.
    stdout.write(`${lines.join('\n')}\n${'\n'.repeat(input?.getCursorPos().rows ?? 0)}`);
    input?.prompt(true);
  }
  const note = (text: string) => print(`[roam: ${plain(text)}]`);

  // A guest's credential ends with this command, so there is no later one that could take a request up.
  const stored = new Map<string, string>();
  const unsent = new Unsent({
    api: createApi(transport),
    storage: {
      keys: () => [...stored.keys()],
      read: (key) => stored.get(key),
      write: (key, text) => void stored.set(key, text),
      delete: (key) => void stored.delete(key),
    },
    putBack: (_, { text }) => input?.line === '' && input.write(text),
  });
  const told = new Map<string, string>();
  unsent.rows.subscribe(() => {
    for (const { key, status, label } of unsent.rows.value) {
      if (told.get(key) !== status) note(`${status}: ${label}`);
      told.set(key, status);
    }
  });

  function leave(farewell: string): never {
    for (const { label, mayHaveArrived } of unsent.waiting())
      note(`${mayHaveArrived ? 'this may not have been sent' : 'this was not sent'}: ${label}`);
    stdout.write(`${input ? '\r\x1b[J' : ''}[roam: ${plain(farewell)}]\n`);
    process.exit(0);
  }

  function tellFailure(error: unknown): void {
    if (!(error instanceof RoamError)) throw error;
    note(`${error.message} ${error.remedy}`);
  }

  async function submit(line: string, dialog: Dialog | null): Promise<void> {
    const reply = asGuest(parseReply(line, session, dialog), line, role);
    if (reply.type === 'empty') return;
    if (role === 'view') return note('this view is read-only');
    if (reply.type === 'stale') return note('that was begun before the dialog was shown; type it again');
    const [id, composed] = [first.id, { box: first.id, label: line, draft: { text: line } }];
    if (reply.type === 'answer') {
      const body = { dialog: reply.dialog.id, choice: reply.choice };
      await unsent.send({ ...composed, intent: { action: 'answer', id, body } });
    }
    if (reply.type === 'proposal') {
      await unsent.send({ ...composed, intent: { action: 'proposals', id, body: { text: reply.text } } });
      note('proposed to the owner');
    }
    if (reply.type === 'message') {
      const { held } = await unsent.send({
        ...composed,
        intent: { action: 'messages', id, body: { text: reply.text } },
      });
      if (held) note('queued until the agent can take it');
    }
  }

  if (input) {
    const detach = () => leave(`detached from "${session.name}"`);
    stdin.prependListener('keypress', (_, { name, sequence }: Key) => {
      if (sequence === CTRL_BACKSLASH) detach();
      if (name === 'escape' && role === 'drive') api('POST /sessions/:id/interrupt', { params }).catch(tellFailure);
      if (input.line === '') begunAt = Date.now() - dialogShownAt < UNREAD_MS ? null : session.prompt;
    });
    input.on('SIGINT', detach).on('close', detach);
    input.on('line', (line) => {
      submit(line, begunAt ?? null).catch(tellFailure);
      input.prompt();
    });
    input.setPrompt('you> ');
  }

  // Only so that the others see who is there.
  const events: LiveSocket<EventFrame> = new LiveSocket<EventFrame>(transport, {
    path: '/events',
    hello: () => ({}),
    onFrame: ({ header }) => header.type === 'sessions' && events.send({ type: 'visit', session: first.id }),
    onConnection: () => {},
  });

  note(`this link shows the conversation, not the terminal. Ctrl+C leaves.${input ? HINTS[role] : ''}`);
  for await (const news of readConversation(server, first.id, true)) {
    if (news.session.prompt?.id !== session.prompt?.id) dialogShownAt = Date.now();
    session = news.session;
    print(...news.lines);
  }
  return leave(`"${session.name}" ${describeEnd(session)}`);
}
