import type { Ask } from '@roam/protocol/teams';
import type { Command } from 'commander';
import { readTextArgument } from '../arguments/text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { enclosingSession } from '../server/identity.ts';

async function printAsks(flags: JsonFlag, found: Ask | Ask[]): Promise<void> {
  const { askLines } = await import('../output/team-text.ts');
  const lines = [found].flat().flatMap(askLines);
  printResult(flags, found, ...(lines.length > 0 ? lines : ['Nothing has been asked.']));
}

export function askCommands(program: Command): void {
  addJsonCommand(
    program,
    'ask [text...]',
    'inside a session, ask a person for a go-ahead; the answer wakes the agent that asked',
  )
    .option('--stdin', 'read the text from standard input')
    .action(async (words: string[], flags: JsonFlag, command: Command) => {
      const text = (await readTextArgument(words, command)) ?? command.error('error: give some text, or --stdin');
      const { api, home } = connect();
      const id =
        enclosingSession(home) ??
        command.error('error: this works only inside a session, because the answer is sent to that session');
      const ask = await api('POST /sessions/:id/asks', { params: { id }, body: { text } });
      printResult(
        flags,
        ask,
        `Asked as ${ask.id}. End your turn: roam sends you the answer, and \`roam asks ${ask.id}\` shows it.`,
      );
    });

  const asks = addJsonCommand(
    program,
    'asks [question]',
    'list go-ahead questions and their answers, or show one question',
  ).action(async (id: string | undefined, flags: JsonFlag) => {
    const { api } = connect();
    await printAsks(
      flags,
      await (id === undefined || id === 'ls'
        ? api('GET /asks', { query: {} })
        : api('GET /asks/:id', { params: { id } })),
    );
  });
  for (const [name, description] of [
    ['approve', 'give the go-ahead'],
    ['deny', 'refuse the go-ahead'],
  ] as const) {
    addJsonCommand(asks, `${name} <question> [note...]`, description).action(
      async (id: string, words: string[], _, command: Command) => {
        const body = { approve: name === 'approve', note: words.join(' ') || undefined };
        await printAsks(
          command.optsWithGlobals(),
          await connect().api('POST /asks/:id/verdict', { params: { id }, body }),
        );
      },
    );
  }
}
