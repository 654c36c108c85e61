import type { ConversationUpdate, Entry } from '@roam/protocol/conversation';
import { type Command, Option } from 'commander';
import { parseCount } from '../arguments/count.ts';
import { exitWhenPipeCloses } from '../output/closed-pipe.ts';
import { ConversationText } from '../output/conversation-text.ts';
import { asJsonArray, printStream, toJson } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { readConversationUpdates } from '../server/read-conversation-updates.ts';

interface Flags {
  follow?: boolean;
  last?: number;
  output: boolean;
  json?: boolean;
}

type Updates = AsyncIterable<ConversationUpdate>;

/** An entry that changes while the array is being printed stays as it was printed. */
async function* eachEntryOnce(updates: Updates): AsyncGenerator<Entry> {
  let last = 0;
  for await (const { entries } of updates) {
    for (const entry of entries) {
      if (entry.position <= last) continue;
      yield entry;
      last = entry.position;
    }
  }
}

async function* asJsonLines(updates: Updates): AsyncGenerator<string> {
  for await (const { entries, removed, isReset } of updates) {
    const gone = [
      ...(isReset ? [{ type: 'reset' }] : []),
      ...removed.map((position) => ({ type: 'removed', position })),
    ];
    for (const value of [...gone, ...entries]) yield `${toJson(value)}\n`;
  }
}

async function* asText(updates: Updates, showsOutput: boolean): AsyncGenerator<string> {
  const text = new ConversationText({ showsOutput, replyIndent: '  ' });
  for await (const update of updates) {
    const lines = text.newLines(update);
    if (lines.length > 0) yield `${lines.join('\n')}\n`;
  }
}

export function conversationCommand(program: Command): void {
  program
    .command('conversation <id>')
    .description("print an agent's prompts, replies and tool calls")
    .option('-f, --follow', 'keep printing until the agent ends')
    .option('-n, --last <count>', 'print only this many entries, from the end', parseCount)
    .addOption(new Option('--no-output', 'leave out what the tools printed').conflicts('json'))
    .option('--json', 'print an array of whole entries; with --follow, a line for each new or changed entry')
    .action(async (reference: string, { follow, last, output, json }: Flags) => {
      const server = connect();
      const { id } = await server.api('GET /sessions/:id', { params: { id: reference } });
      if (follow) exitWhenPipeCloses();
      const updates = readConversationUpdates(server, id, { last, follow, whole: json });
      if (json) await printStream(follow ? asJsonLines(updates) : asJsonArray(eachEntryOnce(updates), toJson));
      else await printStream(asText(updates, output));
    });
}
