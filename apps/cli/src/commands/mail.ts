import type { Command } from 'commander';
import { MESSAGE_HEADINGS, messageRow } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { enclosingSession } from '../server/identity.ts';

export function mailCommand(program: Command): void {
  const mail = addJsonCommand(
    program,
    'mail [id]',
    "list a session's messages, with senders and receipts; inside a session, the id defaults to that session",
  ).action(async (reference: string | undefined, flags: JsonFlag) => {
    const { api, home } = connect();
    const id: string = reference ?? enclosingSession(home) ?? mail.error("error: give a session's id");
    const request = { params: { id }, query: {} };
    const messages = await api('GET /sessions/:id/messages', request);
    const { formatTable } = await import('../output/table.ts');
    const held = messages.find((message) => message.held)?.held;
    const lines = messages.length > 0 ? formatTable([MESSAGE_HEADINGS, ...messages.map(messageRow)]) : ['No messages.'];
    printResult(flags, messages, ...lines, ...(held ? ['', held.text] : []));
  });

  addJsonCommand(mail, 'cancel <message>', 'withdraw a queued message').action(
    async (id: string, _, command: Command) => {
      const message = await connect().api('POST /messages/:id/cancel', { params: { id } });
      printResult(command.optsWithGlobals(), message, `Cancelled ${message.id}.`);
    },
  );
  addJsonCommand(
    mail,
    'release <message>',
    'deliver a message that is held because of a draft or a usage limit',
  ).action(async (id: string, _, command: Command) => {
    const message = await connect().api('POST /messages/:id/release', { params: { id } });
    printResult(command.optsWithGlobals(), message, `Released ${message.id}. ${message.held?.text ?? ''}`.trim());
  });
}
