import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { ownUmask } from '@roam/home/umask';
import { codeOf } from '@roam/protocol/errors';
import type { OutputQuery } from '@roam/protocol/processes';
import type { Command } from 'commander';
import { checkDuration } from '../arguments/duration.ts';
import { absoluteFolder } from '../arguments/folder.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { reportList } from '../output/report-list.ts';
import { chooseServer, connect } from '../server/connect.ts';
import { enclosingSession } from '../server/identity.ts';
import { avoidServersNiceness } from '../server/launcher.ts';

const FOLLOW_MS = 200;

interface RunFlags extends JsonFlag {
  for?: string;
  name?: string;
  cwd?: string;
  service?: boolean;
  timeout?: string;
}

const view = () => import('@roam/protocol/process-view');
const text = () => import('../output/team-text.ts');

async function run(command: string[], flags: RunFlags): Promise<void> {
  const { name, service, timeout } = flags;
  const server = connect();
  const { api, home, login } = server;
  await avoidServersNiceness(server);
  // This machine's folders and variables mean nothing to a remote server.
  const cwd = login || (flags.for && !flags.cwd) ? flags.cwd : absoluteFolder(flags.cwd);
  const env = login ? undefined : (process.env as Record<string, string>);
  const session = flags.for ?? enclosingSession(home);
  const started = await api('POST /processes', {
    body: { command, name, service, timeout, session, cwd, env, umask: ownUmask() },
  });
  const { id, stdoutPath, stderrPath } = started;
  report(flags, started, id, `stdout: ${stdoutPath}`, `stderr: ${stderrPath}`);
}

async function printLog(reference: string, stream: OutputQuery['stream'], follows: boolean): Promise<void> {
  const { id } = await connect().api('GET /processes/:id', { params: { id: reference } });
  const { droppedText, plainOutput } = await view();
  // Starting the server again would undo `roam down`.
  const { api } = chooseServer();
  for (let from = 0; ; ) {
    const part = await api('GET /processes/:id/output', { params: { id }, query: { stream, from } }).catch((error) =>
      follows && codeOf(error) === 'unreachable' ? undefined : Promise.reject(error),
    );
    if (part) {
      const gap = part.from > from ? `${droppedText(part.from - from)}\n` : '';
      if (!process.stdout.write(gap + (process.stdout.isTTY ? plainOutput(part.text) : part.text)))
        await once(process.stdout, 'drain');
      from = part.next;
      if (!part.more && (part.ended || !follows)) return;
    }
    if (!part?.more) await delay(FOLLOW_MS);
  }
}

export function procCommand(program: Command): void {
  const proc = program
    .command('proc')
    .description('run background processes, whose end wakes their agent')
    .enablePositionalOptions();

  jsonCommand(proc, 'run <command...>', 'start one, with no terminal, and return')
    .usage('[options] -- command...')
    .option(
      '--for <id>',
      'the session that owns it, and whose folder it runs in (the one that this runs in by default)',
    )
    .option('--name <name>', 'what to call it (its command by default)')
    .option('--cwd <folder>', 'where to run it')
    .option('--service', 'it is meant to keep running, so its owner does not wait for it')
    .option('--timeout <time>', 'kill it after this long, such as 30m', checkDuration)
    .passThroughOptions()
    .action(run);

  jsonCommand(proc, 'ls', 'list them')
    .option('--for <id>', "only this session's")
    .action(async (flags: JsonFlag & { for?: string }) => {
      const { portsText, runningTime, statusText } = await view();
      await reportList(
        flags,
        await connect().api('GET /processes', { query: { session: flags.for } }),
        {
          ID: ({ id }) => id,
          NAME: ({ name }) => name,
          OWNER: ({ owner }) => owner?.name ?? '',
          STATUS: statusText,
          TIME: (one) => runningTime(one, Date.now()),
          PORTS: portsText,
          FOLDER: ({ cwd }) => cwd,
        },
        'No processes. `roam proc run -- COMMAND` starts one.',
      );
    });

  jsonCommand(proc, 'show <process>', 'show one').action(async (id: string, flags: JsonFlag) => {
    const shown = await connect().api('GET /processes/:id', { params: { id } });
    report(flags, shown, ...(await text()).processLines(shown));
  });

  proc
    .command('logs <process>')
    .description('print its standard output')
    .option('--stderr', 'its standard error instead')
    .option('-f, --follow', 'go on until it ends')
    .action((id: string, { stderr, follow = false }: { stderr?: boolean; follow?: boolean }) =>
      printLog(id, stderr ? 'stderr' : 'stdout', follow),
    );

  jsonCommand(proc, 'kill <process>', 'end it, and all that it started').action(async (id: string, flags: JsonFlag) => {
    const killed = await connect().api('POST /processes/:id/kill', { params: { id } });
    report(flags, killed, `"${killed.name}": ${(await view()).statusText(killed)}.`);
  });
}
