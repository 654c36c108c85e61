import type { Command } from 'commander';
import { MESSAGE_HEADINGS, messageRow } from '../output/agent-text.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { enclosingSession } from '../server/identity.ts';

export function mailCommand(program: Command): void {
  const mail = jsonCommand(
    program,
    'mail [id]',
    "list a session's inbox, with senders and receipts; inside a session, its own",
  ).action(async (reference: string | undefined, flags: JsonFlag) => {
    const { api, home } = connect();
    const id: string = reference ?? enclosingSession(home) ?? mail.error("error: give a session's id");
    const messages = await api('GET /sessions/:id/messages', { params: { id } });
    const { table } = await import('../output/table.ts');
    const held = messages.find((message) => message.held)?.held;
    const lines = messages.length > 0 ? table([MESSAGE_HEADINGS, ...messages.map(messageRow)]) : ['No messages.'];
    report(flags, messages, ...lines, ...(held ? ['', held.text] : []));
  });

  jsonCommand(mail, 'cancel <message>', 'withdraw a queued message').action(async (id: string, _, command: Command) => {
    const message = await connect().api('POST /messages/:id/cancel', { params: { id } });
    report(command.optsWithGlobals(), message, `Cancelled ${message.id}.`);
  });
  jsonCommand(mail, 'release <message>', 'send a message in spite of a draft or a usage limit').action(
    async (id: string, _, command: Command) => {
      const message = await connect().api('POST /messages/:id/release', { params: { id } });
      report(command.optsWithGlobals(), message, `Released ${message.id}. ${message.held?.text ?? ''}`.trim());
    },
  );
}
