import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { chooseServer } from '../server/connect.ts';
import { isUp } from '../server/local.ts';

export function statusCommand(program: Command): void {
  jsonCommand(program, 'status', 'show the server; exits 1 if it is down').action(async (flags: JsonFlag) => {
    const { home, login, api } = chooseServer();
    if (!login && !(await isUp(home))) {
      report(flags, { pid: null, url: null, version: null });
      throw new RoamError('unreachable', 'The server is not running.', '`roam up` starts it.');
    }
    const server = await api('GET /server');
    const through = login ? [`This CLI is logged in to it through ${login.url}.`] : [];
    report(
      flags,
      server,
      `roam ${server.version} is running at ${server.url} (pid ${server.pid}).`,
      ...through,
      ...server.alerts,
    );
  });
}
