import { clearScreenDown, createInterface, cursorTo, type Key, moveCursor } from 'node:readline';
import { createApi } from '@roam/client/api';
import { asGuest, parseReply } from '@roam/dashboard/reply';
import { Unsent } from '@roam/dashboard/unsent';
import { RoamError } from '@roam/protocol/errors';
import { MAX_ENTRIES } from '@roam/protocol/limits';
import type { Role } from '@roam/protocol/roles';
import type { Dialog, Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-text';
import { escapeControls } from '../output/print.ts';
import type { Server } from '../server/connect.ts';
import { readConversation } from './read-conversation.ts';

const HINTS: Record<Role, string> = {
  view: '',
  suggest: ' Type a line to propose it.',
  approve: " Type a line to propose it. An option's number, y or n answers a dialog.",
  drive: " Type a line to send it. An option's number, y or n answers a dialog, and Esc interrupts.",
};

const CTRL_BACKSLASH = '\x1c';

/** A key pressed this soon after a dialog appears was not meant for that dialog, and must not answer it. */
const DIALOG_READ_MS = 400;

/**
 * `roam attach` for a conversation link: prints the conversation as it continues, above an input line for the guest.
 */
export async function attachToConversation(server: Server, first: Session, role: Role): Promise<never> {
  const { api, transport } = server;
  const params = { id: first.id };
  const { stdin, stdout } = process;
  const input = stdin.isTTY && stdout.isTTY ? createInterface(stdin, stdout) : undefined;
  let session = first;
  let dialogShownAt = Date.now();
  /**
   * The dialog that was shown when the user began typing the line. A "y" must not approve a dialog that opened later.
   */
  let dialogAtLineStart: Dialog | null | undefined;

  function print(...lines: string[]): void {
    if (lines.length === 0) return;
    if (input) {
      moveCursor(stdout, 0, -input.getCursorPos().rows);
      cursorTo(stdout, 0);
      clearScreenDown(stdout);
    }
    // readline moves up by the height of the input line before it redraws that line, so leave as many blank rows.
    stdout.write(`${lines.join('\n')}\n${'\n'.repeat(input?.getCursorPos().rows ?? 0)}`);
    input?.prompt(true);
  }
  const printNotice = (text: string) => print(`[roam: ${escapeControls(text)}]`);

  // Unsent requests are kept only in memory. The guest's token is lost when this command exits, so no later command
  // could send them.
  const stored = new Map<string, string>();
  const unsent = new Unsent({
    api: createApi(transport),
    storage: {
      keys: () => [...stored.keys()],
      read: (key) => stored.get(key),
      write(key, text) {
        stored.set(key, text);
      },
      delete(key) {
        stored.delete(key);
      },
    },
    putBack: (_, { text }) => input?.line === '' && input.write(text),
  });
  const printedStatuses = new Map<string, string>();
  unsent.rows.listen(() => {
    for (const { key, status, label } of unsent.rows.value) {
      if (printedStatuses.get(key) !== status) printNotice(`${status}: ${label}`);
      printedStatuses.set(key, status);
    }
  });

  function leave(exitMessage: string): never {
    for (const { label, mayHaveArrived } of unsent.waiting())
      printNotice(`${mayHaveArrived ? 'this may not have been sent' : 'this was not sent'}: ${label}`);
    stdout.write(`${input ? '\r\x1b[J' : ''}[roam: ${escapeControls(exitMessage)}]\n`);
    process.exit(0);
  }

  function printError(error: unknown): void {
    if (!(error instanceof RoamError)) throw error;
    printNotice(`${error.message} ${error.remedy}`);
  }

  async function submit(line: string, dialog: Dialog | null): Promise<void> {
    const reply = asGuest(parseReply(line, session, dialog), line, role);
    if (reply.type === 'empty') return;
    if (role === 'view') return printNotice('this view is read-only');
    if (reply.type === 'stale') return printNotice('you began typing that before the dialog was shown; type it again');
    const [id, composed] = [first.id, { box: first.id, label: line, draft: { text: line } }];
    if (reply.type === 'answer') {
      const body = { dialog: reply.dialog.id, choice: reply.choice };
      await unsent.send({ ...composed, intent: { action: 'answer', id, body } });
    }
    if (reply.type === 'proposal') {
      await unsent.send({ ...composed, intent: { action: 'proposals', id, body: { text: reply.text } } });
      printNotice('proposed to the owner');
    }
    if (reply.type === 'message') {
      const { held } = await unsent.send({
        ...composed,
        intent: { action: 'messages', id, body: { text: reply.text } },
      });
      if (held) printNotice('queued until the agent can take it');
    }
  }

  if (input) {
    const detach = () => leave(`detached from "${session.name}"`);
    stdin.prependListener('keypress', (_, { name, sequence }: Key) => {
      if (sequence === CTRL_BACKSLASH) detach();
      if (name === 'escape' && role === 'drive') api('POST /sessions/:id/interrupt', { params }).catch(printError);
      if (input.line === '') dialogAtLineStart = Date.now() - dialogShownAt < DIALOG_READ_MS ? null : session.prompt;
    });
    input.on('SIGINT', detach).on('close', detach);
    input.on('line', (line) => {
      submit(line, dialogAtLineStart ?? null).catch(printError);
      input.prompt();
    });
    input.setPrompt('you> ');
  }

  printNotice(`this link shows the conversation, not the terminal. Ctrl+C leaves.${input ? HINTS[role] : ''}`);
  for await (const update of readConversation(server, first.id, {
    follow: true,
    last: MAX_ENTRIES,
    attachedTo: first,
  })) {
    if (update.session.prompt?.id !== session.prompt?.id) dialogShownAt = Date.now();
    session = update.session;
    print(...update.lines);
  }
  return leave(`"${session.name}" ${describeEnd(session)}`);
}
