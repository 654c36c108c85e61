import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import { type Command, InvalidArgumentError } from 'commander';
import { type AttachChoices, attach } from '../attach/attach.ts';
import { connect } from '../server/connect.ts';
import { isCount } from './count.ts';

function parseHistory(text: string): AttachChoices['history'] {
  if (text === 'all') return text;
  if (isCount(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of lines, or "all".');
}

export function attachCommand(program: Command): void {
  program
    .command('attach <id>')
    .description("make this terminal a copy of a session's; Ctrl+\\ detaches")
    .option('--read-only', 'watch without typing or resizing')
    .option('--recap', 'say in a corner, for a moment, what an agent did while you were away')
    .option(
      '--history <lines>',
      'how much to put in your scrollback: a number, or "all"',
      parseHistory,
      SCROLLBACK_ROWS,
    )
    .action(async (id: string, choices: AttachChoices) => {
      const server = connect();
      // The socket's library loads while the server looks the session up.
      const [session] = await Promise.all([server.api('GET /sessions/:id', { params: { id } }), import('ws')]);
      await attach(server, async () => session, choices);
    });
}
