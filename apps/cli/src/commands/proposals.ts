import { actorName, escapeHiddenCharacters, formatAge } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { readTextArgument } from '../arguments/text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';

export function proposalCommands(program: Command): void {
  addJsonCommand(program, 'propose <id> [text...]', 'as a guest, propose a message for the owner to accept or drop')
    .option('--stdin', 'read the text from standard input')
    .action(async (id: string, words: string[], flags: JsonFlag, command: Command) => {
      const text = (await readTextArgument(words, command)) ?? command.error('error: give some text, or --stdin');
      const proposal = await connect().api('POST /sessions/:id/proposals', { params: { id }, body: { text } });
      printResult(flags, proposal, `Proposed as ${proposal.id}. The owner decides.`);
    });

  const proposals = addJsonCommand(
    program,
    'proposals <id>',
    "list the messages that a session's guests have proposed",
  ).action(async (id: string, flags: JsonFlag) => {
    const all = await connect().api('GET /sessions/:id/proposals', { params: { id } });
    const lines = all.flatMap(({ id, status, sender, createdAt, text }) => [
      `${id}  ${status}  from ${actorName(sender)}, ${formatAge(createdAt, Date.now())}`,
      ...escapeHiddenCharacters(text)
        .split('\n')
        .map((line) => `  ${line}`),
    ]);
    printResult(flags, all, ...(lines.length > 0 ? lines : ['Nothing has been proposed.']));
  });

  addJsonCommand(proposals, 'accept <proposal>', 'send a proposed message to the agent').action(
    async (id: string, _, command: Command) => {
      const message = await connect().api('POST /proposals/:id/accept', { params: { id } });
      printResult(command.optsWithGlobals(), message, `Queued as ${message.id}. ${message.held?.text ?? ''}`.trim());
    },
  );
  addJsonCommand(proposals, 'drop <proposal>', 'discard a proposed message').action(
    async (id: string, _, command: Command) => {
      const proposal = await connect().api('POST /proposals/:id/drop', { params: { id } });
      printResult(command.optsWithGlobals(), proposal, `Dropped ${proposal.id}.`);
    },
  );
}
