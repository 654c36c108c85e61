import type { Ask } from '@roam/protocol/teams';
import type { Command } from 'commander';
import { textFrom } from '../arguments/text.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { enclosingSession } from '../server/identity.ts';

async function show(flags: JsonFlag, found: Ask | Ask[]): Promise<void> {
  const { askLines } = await import('../output/team-text.ts');
  const lines = [found].flat().flatMap(askLines);
  report(flags, found, ...(lines.length > 0 ? lines : ['Nothing has been asked.']));
}

export function askCommands(program: Command): void {
  jsonCommand(program, 'ask [text...]', 'inside a session, ask a person for a go-ahead; the verdict wakes the asker')
    .option('--stdin', 'read the text from standard input')
    .action(async (words: string[], flags: JsonFlag, command: Command) => {
      const text = (await textFrom(words, command)) ?? command.error('error: give some text, or --stdin');
      const { api, home } = connect();
      const id =
        enclosingSession(home) ?? command.error('error: this works only inside a session, which gets the verdict');
      const ask = await api('POST /sessions/:id/asks', { params: { id }, body: { text } });
      report(
        flags,
        ask,
        `Asked as ${ask.id}. End your turn: the verdict comes from roam, and \`roam asks ${ask.id}\` shows it.`,
      );
    });

  const asks = jsonCommand(
    program,
    'asks [question]',
    'list go-ahead questions and their verdicts, or look one up',
  ).action(async (id: string | undefined, flags: JsonFlag) => {
    const { api } = connect();
    await show(
      flags,
      await (id === undefined || id === 'ls'
        ? api('GET /asks', { query: {} })
        : api('GET /asks/:id', { params: { id } })),
    );
  });
  for (const [name, description] of [
    ['approve', 'give the go-ahead'],
    ['deny', 'refuse it'],
  ] as const) {
    jsonCommand(asks, `${name} <question> [note...]`, description).action(
      async (id: string, words: string[], _, command: Command) => {
        const body = { approve: name === 'approve', note: words.join(' ') || undefined };
        await show(command.optsWithGlobals(), await connect().api('POST /asks/:id/verdict', { params: { id }, body }));
      },
    );
  }
}
