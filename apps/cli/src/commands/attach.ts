import { retryingApi } from '@roam/client/retrying-api';
import { findHome } from '@roam/home/home';
import { codeOf } from '@roam/protocol/errors';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import { type Command, InvalidArgumentError } from 'commander';
import { isCount } from '../arguments/count.ts';
import { isLink, LINK_FROM_STDIN } from '../arguments/link.ts';
import { type AttachChoices, attach } from '../attach/attach.ts';
import { hasConversationLink } from '../attach/read-conversation.ts';
import { connect, remoteServer, type Server } from '../server/connect.ts';
import { refuseAgents } from '../server/identity.ts';
import { NAME_OPTION, redeem } from '../server/redeem-link.ts';

function parseHistory(text: string): AttachChoices['history'] {
  if (text === 'all') return text;
  if (isCount(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of lines, or "all".');
}

/** For this one attach: the CLI stays pointed where it was. */
async function joinBy(link: string, name: string | undefined): Promise<Server> {
  const home = findHome();
  refuseAgents(home, 'Open a share link');
  const { login } = await redeem(link, 'share', name);
  const { transport, api } = remoteServer(login.url, login.token);
  return { home, login, transport, api: retryingApi(api, {}) };
}

export function attachCommand(program: Command): void {
  program
    .command('attach <id>')
    .description(
      "make this terminal a copy of a session's, by its id or a share link (- reads the link from stdin); Ctrl+\\ detaches",
    )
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
      const isByLink = isLink(reference) || reference === LINK_FROM_STDIN;
      const server = isByLink ? await joinBy(reference, choices.name) : connect();
      const id = (isByLink && server.login?.guest?.sessionId) || reference;
      // The socket's library loads while the server looks the session up.
      const [session] = await Promise.all([server.api('GET /sessions/:id', { params: { id } }), import('ws')]);
      if (!(await hasConversationLink(server))) {
        await attach(server, async () => session, choices).catch(async (error) => {
          if (codeOf(error) !== 'refused' || !(await hasConversationLink(server))) throw error;
        });
      }
      const { attachToConversation } = await import('../attach/attach-conversation.ts');
      await attachToConversation(server, session, (!choices.readOnly && server.login?.guest?.role) || 'view');
    });
}
