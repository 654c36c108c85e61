import type { Home } from '@roam/home/home';
import { examineServer, unresponsiveError } from '@roam/home/server-probe';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { chooseServer } from '../server/connect.ts';
import { notAnsweringError } from '../server/local.ts';

/** How long a busy server gets to answer. */
const ANSWER_MS = 5000;

async function requireLocalAnswer(home: Home, flags: JsonFlag): Promise<void> {
  const server = await examineServer(home, ANSWER_MS);
  if (server.is === 'answering') return;
  // A server without a socket may still be starting, so report no pid. A script then treats it as down.
  const pid = server.is === 'unresponsive' && server.hasSocket ? server.process?.pid : undefined;
  printResult(flags, { pid: pid ?? null, url: null, version: null });
  throw server.is === 'absent'
    ? new RoamError('unreachable', 'The server is not running.', '`roam up` starts it.')
    : unresponsiveError(server.process);
}

export function statusCommand(program: Command): void {
  addJsonCommand(program, 'status', "show the server's address and version; exits 1 if it is down").action(
    async (flags: JsonFlag) => {
      const { home, login, api } = chooseServer();
      if (!login) await requireLocalAnswer(home, flags);
      const signal = AbortSignal.timeout(2 * ANSWER_MS);
      const server = await api('GET /server', { signal }).catch(async (error) => {
        if (!signal.aborted) throw error;
        if (!login) throw await notAnsweringError(home);
        throw new RoamError(
          'unreachable',
          `The server at ${login.url} does not answer.`,
          'Run `roam status` on its machine.',
        );
      });
      const through = login ? [`This CLI is logged in to it through ${login.url}.`] : [];
      printResult(
        flags,
        server,
        `roam ${server.version} is running at ${server.url} (pid ${server.pid}).`,
        ...through,
        ...server.alerts,
      );
    },
  );
}
