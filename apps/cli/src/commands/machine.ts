import { errorCode } from '@roam/protocol/errors';
import { joinCommand, lastSeenText, loadText } from '@roam/protocol/machine-text';
import type { Machine } from '@roam/protocol/machines';
import { pluralize } from '@roam/protocol/work-text';
import type { Command } from 'commander';
import { parseCount } from '../arguments/count.ts';
import { checkDuration } from '../arguments/duration.ts';
import { readLinkArgument } from '../arguments/link.ts';
import { localTime } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { environmentToSend } from '../server/environment.ts';
import { addDrainCommands } from './move.ts';
import { askLine, isYes } from './shared/ask.ts';

const lacksLine = ({ name, version, lacks }: Machine) =>
  lacks.length === 0 ? [] : [`"${name}" runs roam ${version}, which lacks: ${lacks.join('; ')}.`];

async function add(name: string, given: string, flags: JsonFlag & { install?: boolean }): Promise<void> {
  const server = connect();
  const body = { name, address: await readLinkArgument(given), env: environmentToSend(server) };
  const request = (install?: boolean) =>
    server.api('POST /machines', { body: { ...body, install }, mayTakeLong: true });
  const machine = await request(flags.install).catch(async (error) => {
    const canAsk = errorCode(error) === 'needs-confirmation' && process.stdin.isTTY && !flags.json;
    if (!canAsk || !isYes(await askLine(`"${name}" has no roam. Install this version there, in ~/.local? [y/N]`)))
      throw error;
    warn('Installing. That can take a few minutes.');
    return request(true);
  });
  const state = machine.reachable
    ? `with ${pluralize(machine.sessions, 'session')}`
    : `but it is unreachable now. ${machine.problem}`;
  printResult(
    flags,
    machine,
    `Added "${name}", ${state.replace(/\.$/, '')}.`,
    ...lacksLine(machine),
    `\`roam run --on ${name} "your task"\` dispatches an agent there.`,
  );
}

function stateOf(machine: Machine): string {
  if (!machine.reachable) return `unreachable, ${lastSeenText(machine, Date.now())}`;
  return machine.draining ? 'drained' : 'up';
}

async function list(flags: JsonFlag): Promise<void> {
  const { api } = connect();
  const [machines, { hub }] = await Promise.all([api('GET /machines'), api('GET /hub')]);
  const { formatTable } = await import('../output/table.ts');
  const rows = machines.map((machine) => [
    machine.name,
    stateOf(machine),
    machine.version ?? '',
    `${machine.sessions}`,
    machine.load ? loadText(machine.load) : '',
    machine.address ?? (machine.kind === 'joined' ? '(dials in)' : ''),
  ]);
  const notes = [
    ...machines.flatMap((machine) => [
      ...(machine.problem ? [`"${machine.name}": ${machine.problem}`] : []),
      ...lacksLine(machine),
    ]),
    ...(hub ? [`This machine has joined the hub at ${hub.url}, as "${hub.name}". ${hub.problem ?? ''}`.trim()] : []),
  ];
  if (machines.length === 1 && !hub) notes.push('`roam machine add NAME ssh://HOST` adds another machine.');
  const table = formatTable([['NAME', 'STATE', 'VERSION', 'SESSIONS', 'LOAD', 'ADDRESS'], ...rows]);
  printResult(flags, machines, ...table, ...(notes.length > 0 ? ['', ...notes] : []));
}

async function makeToken({ uses, expires, ...flags }: JsonFlag & { uses?: number; expires?: string }): Promise<void> {
  const token = await connect().api('POST /join-tokens', { body: { uses, expires } });
  const machines = token.uses === 1 ? 'one machine' : `${token.uses} machines`;
  printResult(
    flags,
    token,
    `Run this on ${machines}, before ${localTime(token.expiresAt)}:`,
    '',
    `  ${joinCommand(token.url)}`,
  );
  if (!token.reachable && !flags.json)
    warn(
      'Only this machine can open that link.',
      'Give the hub an address that others can reach, with `roam restart --public-url URL` or --host.',
    );
}

export function machineCommand(program: Command): void {
  const machine = program.command('machine').description('add, list, drain or remove the machines of this hub');
  addJsonCommand(
    machine,
    'add <name> <address>',
    'add a machine that this server can reach, at ssh://HOST or by a link from `roam pair` there (- reads it from stdin)',
  )
    .option('--install', 'install this version of roam over SSH if the machine has none, without asking')
    .action(add);
  addJsonCommand(machine, 'token', 'make a link with which a machine can join, even from behind NAT')
    .option('--uses <number>', 'how many machines can join with the link (1 by default)', parseCount)
    .option('--expires <time>', 'how long the link works (1h by default)', checkDuration)
    .action(makeToken);
  addJsonCommand(machine, 'ls', 'list the machines, with their versions and loads').action(list);
  addJsonCommand(machine, 'rm <machine>', 'forget a machine and cut it off; its sessions keep running').action(
    async (name: string, flags: JsonFlag) => {
      const removed = await connect().api('DELETE /machines/:name', { params: { name } });
      printResult(
        flags,
        removed,
        `Removed "${name}". Nothing on it was stopped.`,
        ...removed.notes.flatMap((note) => note.split('\n')),
      );
    },
  );
  addDrainCommands(machine);
}
