import type { Api } from '@roam/client/api';
import type { Message } from '@roam/protocol/agents';
import type { Command } from 'commander';
import { MESSAGE_HEADINGS, messageRow } from '../output/agent-text.ts';
import { addJsonCommand, asJsonArray, type JsonFlag, printResult, printStream, toJson } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { enclosingSession } from '../server/identity.ts';

const PAGE_MESSAGES = 200;

async function* readMessages(api: Api, id: string): AsyncGenerator<Message> {
  for (let after: string | undefined; ; ) {
    const query = { limit: PAGE_MESSAGES, oldest: true, after };
    const page: Message[] = await api('GET /sessions/:id/messages', { params: { id }, query });
    // A server that has not been restarted since an upgrade gives every message for each page.
    if (after !== undefined && page.at(-1)?.id === after) return;
    yield* page;
    if (page.length !== PAGE_MESSAGES) return;
    after = page.at(-1)?.id;
  }
}

/** Indents a message as `printResult` would in an array. */
const toIndentedJson = (message: Message) => toJson([message], 2).slice(2, -2);

export function mailCommand(program: Command): void {
  const mail = addJsonCommand(
    program,
    'mail [id]',
    "list a session's messages, with senders and receipts; inside a session, the id defaults to that session",
  ).action(async (reference: string | undefined, flags: JsonFlag) => {
    const { api, home } = connect();
    const id: string = reference ?? enclosingSession(home) ?? mail.error("error: give a session's id");
    if (flags.json) return printStream(asJsonArray(readMessages(api, id), toIndentedJson));
    const rows: string[][] = [];
    let held: Message['held'] = null;
    for await (const message of readMessages(api, id)) {
      rows.push(messageRow(message));
      held ??= message.held;
    }
    const { formatTable } = await import('../output/table.ts');
    const lines = rows.length > 0 ? formatTable([MESSAGE_HEADINGS, ...rows]) : ['No messages.'];
    printResult(flags, undefined, ...lines, ...(held ? ['', held.text] : []));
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
