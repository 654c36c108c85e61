import type { Command } from 'commander';
import { connect } from '../server/connect.ts';

export function keysCommand(program: Command): void {
  program
    .command('keys <id> [keys...]')
    .description('type raw input: text, or key names such as Enter, Escape, Tab, Up, F5, C-c and M-b')
    .option('--stdin', 'then type the bytes of standard input')
    .action(async (id: string, keys: string[], flags: { stdin?: boolean }, command: Command) => {
      if (keys.length === 0 && !flags.stdin) command.error('error: give some keys, or --stdin');
      const { api } = connect();
      // Resolve the name once, so that renaming a session cannot send the rest of the input to a different session.
      const params = { id: flags.stdin ? (await api('GET /sessions/:id', { params: { id } })).id : id };
      if (keys.length > 0) await api('POST /sessions/:id/keys', { params, body: { keys } });
      for await (const chunk of flags.stdin ? process.stdin : []) {
        await api('POST /sessions/:id/keys', { params, body: { bytes: chunk.toString('base64') } });
      }
    });
}
