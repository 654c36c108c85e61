import { findHome } from '@roam/home/home';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import { type Command, InvalidArgumentError } from 'commander';
import { type AttachChoices, attach } from '../attach/attach.ts';
import { connect, remoteServer, type Server } from '../server/connect.ts';
import { refuseAgents } from '../server/identity.ts';
import { isLink, NAME_OPTION, redeem } from '../server/links.ts';
import { isCount } from './count.ts';

function parseHistory(text: string): AttachChoices['history'] {
  if (text === 'all') return text;
  if (isCount(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of lines, or "all".');
}

/** For this one attach: the CLI stays pointed where it was. */
async function joinBy(link: string, name: string | undefined): Promise<Server> {
  // Takes the link's secret out of the process list.
  process.title = 'roam attach';
  const home = findHome();
  refuseAgents(home, 'Open a share link');
  const { login } = await redeem(link, 'share', name);
  return { home, login, ...remoteServer(login.url, login.token) };
}

export function attachCommand(program: Command): void {
  program
    .command('attach <id>')
    .description("make this terminal a copy of a session's, by its id or a share link; Ctrl+\\ detaches")
    .option(...NAME_OPTION)
    .option('--read-only', 'watch without typing or resizing')
    .option('--recap', 'say in a corner, for a moment, what an agent did while you were away')
    .option(
      '--history <lines>',
      'how much to put in your scrollback: a number, or "all"',
      parseHistory,
      SCROLLBACK_ROWS,
    )
    .action(async (reference: string, choices: AttachChoices & { name?: string }) => {
      const server = isLink(reference) ? await joinBy(reference, choices.name) : connect();
      const id = (isLink(reference) && server.login?.guest?.sessionId) || reference;
      // The socket's library loads while the server looks the session up.
      const [session] = await Promise.all([server.api('GET /sessions/:id', { params: { id } }), import('ws')]);
      await attach(server, async () => session, choices);
    });
}
