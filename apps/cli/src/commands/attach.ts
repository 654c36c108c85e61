import { retryingApi } from '@roam/client/retrying-api';
import { findHome, SESSION_VARIABLE } from '@roam/home/home';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import { isRunningOrDormant } from '@roam/protocol/session-text';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { isCount } from '../arguments/count.ts';
import { isLink, LINK_FROM_STDIN } from '../arguments/link.ts';
import { type AttachOptions, attach } from '../attach/attach.ts';
import { hasConversationLink } from '../attach/read-conversation.ts';
import { connect, remoteServer, type Server } from '../server/connect.ts';
import { refuseAgents } from '../server/identity.ts';
import { NAME_OPTION, redeemLink } from '../server/redeem-link.ts';
import { recentSessions } from '../storage/recent-sessions.ts';

function parseHistory(text: string): AttachOptions['history'] {
  if (text === 'all') return text;
  if (isCount(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of lines, or "all".');
}

/** Joins through a share link for this command only. Unlike `roam login`, it saves nothing. */
async function joinByLink(link: string, name: string | undefined): Promise<Server> {
  const home = findHome();
  refuseAgents(home, 'Open a share link');
  const { login } = await redeemLink(link, 'share', name);
  const { transport, api } = remoteServer(login.url, login.token);
  return { home, login, transport, api: retryingApi(api, {}) };
}

/** Returns the last session, if it still runs. Otherwise it returns nothing, and the user chooses from a list. */
async function findLastSession(server: Server): Promise<Session | undefined> {
  const { guest } = server.login ?? {};
  if (guest) return server.api('GET /sessions/:id', { params: { id: guest.sessionId } });
  const all = await server.api('GET /sessions', { query: {} });
  const sessions = all.filter(({ id }) => id !== process.env[SESSION_VARIABLE]);
  if (sessions.length === 0)
    throw new RoamError('not-found', 'There is no session to attach to.', 'Start one with `roam new` or `roam run`.');
  const lastId = recentSessions(server.home).find((id) => sessions.some((session) => session.id === id));
  return sessions.find((session) => session.id === lastId && isRunningOrDormant(session));
}

export function attachCommand(program: Command): void {
  program
    .command('attach [id]')
    .description(
      'attach this terminal to a session, by its id or a share link (- asks for the link), or else to the last session; Ctrl+\\ detaches, and F8 switches',
    )
    .option(...NAME_OPTION)
    .option('--read-only', 'watch without typing or resizing')
    .option('--recap', 'briefly show what an agent did while you were away')
    .option(
      '--history <lines>',
      'how many lines of history to put in your scrollback: a number, or "all"',
      parseHistory,
      SCROLLBACK_ROWS,
    )
    .addOption(new Option('--printed <offsets>').hideHelp().argParser((offsets) => JSON.parse(offsets)))
    .action(async (reference: string | undefined, options: AttachOptions & { name?: string }) => {
      const isByLink = reference !== undefined && (isLink(reference) || reference === LINK_FROM_STDIN);
      const server = isByLink ? await joinByLink(reference, options.name) : connect();
      const id = (isByLink && server.login?.guest?.sessionId) || reference;
      const lookUp = id === undefined ? findLastSession(server) : server.api('GET /sessions/:id', { params: { id } });
      // Load the WebSocket library while the server looks up the session.
      const [session] = await Promise.all([lookUp, import('ws')]);
      if (!session) return attach(server, async () => undefined, options);
      if (!(await hasConversationLink(server))) {
        await attach(server, async () => session, options).catch(async (error) => {
          // A link can change to a conversation link while it is attached. In that case, continue below.
          if (errorCode(error) !== 'refused' || !(await hasConversationLink(server))) throw error;
        });
      }
      const { attachToConversation } = await import('../attach/attach-conversation.ts');
      await attachToConversation(server, session, (!options.readOnly && server.login?.guest?.role) || 'view');
    });
}
