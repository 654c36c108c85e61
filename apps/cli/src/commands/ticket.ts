import { TICKET_STATUSES } from '@roam/protocol/states';
import type { Ticket } from '@roam/protocol/teams';
import { type Command, Option } from 'commander';
import { textFrom } from '../arguments/text.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { reportList } from '../output/report-list.ts';
import { connect } from '../server/connect.ts';

const text = () => import('../output/team-text.ts');
const tell = async (flags: JsonFlag, ticket: Ticket) => report(flags, ticket, (await text()).ticketLine(ticket));

export function ticketCommand(program: Command): void {
  const ticket = program.command('ticket').description('track work within a group');

  jsonCommand(ticket, 'new <title> [text...]', 'make one, and tell its assignee')
    .option('--assignee <id>', 'the agent that is to do it')
    .option('--group <group>', "the author's or the assignee's by default")
    .option('--stdin', 'read the text from standard input')
    .action(
      async (
        title: string,
        words: string[],
        flags: JsonFlag & { assignee?: string; group?: string },
        command: Command,
      ) => {
        const body = { title, text: await textFrom(words, command), assignee: flags.assignee, group: flags.group };
        await tell(flags, await connect().api('POST /tickets', { body }));
      },
    );

  jsonCommand(ticket, 'ls', 'list them')
    .option('--group <group>', "only this group's")
    .addOption(new Option('--status <status>', 'only those').choices(TICKET_STATUSES))
    .action(async (flags: JsonFlag & { group?: string; status?: Ticket['status'] }) =>
      reportList(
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

  jsonCommand(ticket, 'show <ticket>', 'show one, with its history').action(async (id: string, flags: JsonFlag) => {
    const shown = await connect().api('GET /tickets/:id', { params: { id } });
    report(flags, shown, ...(await text()).ticketLines(shown));
  });

  jsonCommand(ticket, 'assign <ticket> <id>', 'hand it to an agent').action(
    async (id: string, assignee: string, flags: JsonFlag) =>
      tell(flags, await connect().api('POST /tickets/:id/assign', { params: { id }, body: { assignee } })),
  );

  const withText = (
    signature: string,
    description: string,
    move: (id: string, said: string | undefined, command: Command) => Promise<Ticket>,
  ) =>
    jsonCommand(ticket, signature, description)
      .option('--stdin', 'read the text from standard input')
      .action(async (id: string, words: string[], flags: JsonFlag, command: Command) =>
        tell(flags, await move(id, await textFrom(words, command), command)),
      );
  withText('report <ticket> [evidence...]', 'as its assignee, say that it is done', (id, said, command) => {
    const evidence = said ?? command.error('error: give some evidence, or --stdin');
    return connect().api('POST /tickets/:id/report', { params: { id }, body: { evidence } });
  });
  withText('verify <ticket> [note...]', 'as its author, accept the report and close it', (id, note) =>
    connect().api('POST /tickets/:id/verify', { params: { id }, body: { note } }),
  );
  withText('reopen <ticket> [reason...]', 'as its author, send it back', (id, reason) =>
    connect().api('POST /tickets/:id/reopen', { params: { id }, body: { reason } }),
  );
}
