import { TICKET_STATUSES } from '@roam/protocol/states';
import type { Ticket } from '@roam/protocol/teams';
import { type Command, Option } from 'commander';
import { readTextArgument } from '../arguments/text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { printList } from '../output/report-list.ts';
import { connect } from '../server/connect.ts';

const loadTeamText = () => import('../output/team-text.ts');
const printTicket = async (flags: JsonFlag, ticket: Ticket) =>
  printResult(flags, ticket, (await loadTeamText()).ticketLine(ticket));

export function ticketCommand(program: Command): void {
  const ticket = program.command('ticket').description('track work within a group');

  addJsonCommand(ticket, 'new <title> [text...]', 'create a ticket, and tell its assignee')
    .option('--assignee <id>', 'the agent to assign the ticket to')
    .option('--group <group>', "the ticket's group (the author's or the assignee's by default)")
    .option('--stdin', 'read the text from standard input')
    .action(
      async (
        title: string,
        words: string[],
        flags: JsonFlag & { assignee?: string; group?: string },
        command: Command,
      ) => {
        const body = {
          title,
          text: await readTextArgument(words, command),
          assignee: flags.assignee,
          group: flags.group,
        };
        await printTicket(flags, await connect().api('POST /tickets', { body }));
      },
    );

  addJsonCommand(ticket, 'ls', 'list tickets')
    .option('--group <group>', "list only this group's tickets")
    .addOption(new Option('--status <status>', 'list only tickets with this status').choices(TICKET_STATUSES))
    .action(async (flags: JsonFlag & { group?: string; status?: Ticket['status'] }) =>
      printList(
        flags,
        await connect().api('GET /tickets', { query: { group: flags.group, status: flags.status } }),
        {
          ID: ({ id }) => id,
          STATUS: ({ status }) => status,
          GROUP: ({ group }) => group,
          ASSIGNEE: ({ assignee }) => assignee?.name ?? '',
          AUTHOR: ({ author }) => author.name,
          TITLE: ({ title }) => title,
        },
        'No tickets. `roam ticket new` makes one.',
      ),
    );

  addJsonCommand(ticket, 'show <ticket>', 'show a ticket and its history').action(
    async (id: string, flags: JsonFlag) => {
      const shown = await connect().api('GET /tickets/:id', { params: { id } });
      printResult(flags, shown, ...(await loadTeamText()).ticketLines(shown));
    },
  );

  addJsonCommand(ticket, 'assign <ticket> <id>', 'assign a ticket to an agent').action(
    async (id: string, assignee: string, flags: JsonFlag) =>
      printTicket(flags, await connect().api('POST /tickets/:id/assign', { params: { id }, body: { assignee } })),
  );

  const addTextCommand = (
    signature: string,
    description: string,
    send: (id: string, text: string | undefined, command: Command) => Promise<Ticket>,
  ) =>
    addJsonCommand(ticket, signature, description)
      .option('--stdin', 'read the text from standard input')
      .action(async (id: string, words: string[], flags: JsonFlag, command: Command) =>
        printTicket(flags, await send(id, await readTextArgument(words, command), command)),
      );
  addTextCommand(
    'report <ticket> [evidence...]',
    'as the assignee, report that a ticket is done',
    (id, text, command) => {
      const evidence = text ?? command.error('error: give some evidence, or --stdin');
      return connect().api('POST /tickets/:id/report', { params: { id }, body: { evidence } });
    },
  );
  addTextCommand('verify <ticket> [note...]', 'as the author, accept the report and close the ticket', (id, note) =>
    connect().api('POST /tickets/:id/verify', { params: { id }, body: { note } }),
  );
  addTextCommand('reopen <ticket> [reason...]', 'as the author, send a ticket back to its assignee', (id, reason) =>
    connect().api('POST /tickets/:id/reopen', { params: { id }, body: { reason } }),
  );
}
