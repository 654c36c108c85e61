import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { currentUmask } from '@roam/home/umask';
import { isOutage } from '@roam/protocol/errors';
import { LOCAL_MACHINE, onMachine } from '@roam/protocol/machine-text';
import type { OutputQuery } from '@roam/protocol/processes';
import type { Command } from 'commander';
import { checkDuration } from '../arguments/duration.ts';
import { absoluteFolder } from '../arguments/folder.ts';
import { exitWhenPipeCloses } from '../output/closed-pipe.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { printList } from '../output/report-list.ts';
import { chooseServer, connect } from '../server/connect.ts';
import { enclosingSession } from '../server/identity.ts';
import { ensureLauncherIfServerIsNiced } from '../server/launcher.ts';

const POLL_MS = 200;

interface RunFlags extends JsonFlag {
  for?: string;
  name?: string;
  cwd?: string;
  service?: boolean;
  timeout?: string;
}

const loadProcessText = () => import('@roam/protocol/process-text');
const loadTeamText = () => import('../output/team-text.ts');

async function run(command: string[], flags: RunFlags): Promise<void> {
  const { name, service, timeout } = flags;
  const server = connect();
  const { api, home, login } = server;
  await ensureLauncherIfServerIsNiced(server);
  // This machine's folders and variables mean nothing to a remote server.
  const cwd = login || (flags.for && !flags.cwd) ? flags.cwd : absoluteFolder(flags.cwd);
  const env = login ? undefined : (process.env as Record<string, string>);
  const session = flags.for ?? enclosingSession(home);
  const started = await api('POST /processes', {
    body: { command, name, service, timeout, session, cwd, env, umask: currentUmask() },
  });
  const { id, stdoutPath, stderrPath } = started;
  printResult(flags, started, id, `stdout: ${stdoutPath}`, `stderr: ${stderrPath}`);
}

async function printLog(reference: string, stream: OutputQuery['stream'], shouldFollow: boolean): Promise<void> {
  const { id } = await connect().api('GET /processes/:id', { params: { id: reference } });
  const { droppedText, stripTerminalCodes } = await loadProcessText();
  // Use a client that does not start the server, since that would undo `roam down`.
  const { api } = chooseServer();
  if (shouldFollow) exitWhenPipeCloses();
  for (let from = 0; ; ) {
    const part = await api('GET /processes/:id/output', { params: { id }, query: { stream, from } }).catch((error) =>
      shouldFollow && isOutage(error) ? undefined : Promise.reject(error),
    );
    if (part) {
      const gap = part.from > from ? `${droppedText(part.from - from)}\n` : '';
      if (!process.stdout.write(gap + (process.stdout.isTTY ? stripTerminalCodes(part.text) : part.text)))
        await once(process.stdout, 'drain');
      from = part.next;
      if (!part.more && (part.ended || !shouldFollow)) return;
    }
    if (!part?.more) await delay(POLL_MS);
  }
}

export function procCommand(program: Command): void {
  const proc = program
    .command('proc')
    .description('run background processes; an agent is woken when its process ends')
    .enablePositionalOptions();

  addJsonCommand(proc, 'run <command...>', 'start a process without a terminal, and return at once')
    .usage('[options] -- command...')
    .option(
      '--for <id>',
      'the session that owns the process, and whose folder it runs in (the current session by default)',
    )
    .option('--name <name>', 'a name for the process (its command by default)')
    .option('--cwd <folder>', 'the folder to run in')
    .option('--service', 'the process is meant to keep running, so its owner does not wait for it')
    .option('--timeout <time>', 'kill the process after this long, such as 30m', checkDuration)
    .passThroughOptions()
    .action(run);

  addJsonCommand(proc, 'ls', 'list background processes')
    .option('--for <id>', "list only this session's processes")
    .action(async (flags: JsonFlag & { for?: string }) => {
      const { portsText, runningTime, statusText } = await loadProcessText();
      await printList(
        flags,
        await connect().api('GET /processes', { query: { session: flags.for } }),
        {
          ID: ({ id }) => id,
          NAME: ({ name, machine = LOCAL_MACHINE }) => onMachine(machine, name),
          OWNER: ({ owner }) => owner?.name ?? '',
          STATUS: statusText,
          TIME: (process) => runningTime(process, Date.now()),
          PORTS: portsText,
          FOLDER: ({ cwd }) => cwd,
        },
        'No processes. `roam proc run -- COMMAND` starts one.',
      );
    });

  addJsonCommand(proc, 'show <process>', 'show a process').action(async (id: string, flags: JsonFlag) => {
    const shown = await connect().api('GET /processes/:id', { params: { id } });
    printResult(flags, shown, ...(await loadTeamText()).processLines(shown));
  });

  proc
    .command('logs <process>')
    .description("print a process's standard output")
    .option('--stderr', 'print its standard error instead')
    .option('-f, --follow', 'keep printing until the process ends')
    .action((id: string, { stderr, follow = false }: { stderr?: boolean; follow?: boolean }) =>
      printLog(id, stderr ? 'stderr' : 'stdout', follow),
    );

  addJsonCommand(proc, 'kill <process>', 'kill a process and everything that it started').action(
    async (id: string, flags: JsonFlag) => {
      const killed = await connect().api('POST /processes/:id/kill', { params: { id } });
      printResult(flags, killed, `"${killed.name}": ${(await loadProcessText()).statusText(killed)}.`);
    },
  );
}
