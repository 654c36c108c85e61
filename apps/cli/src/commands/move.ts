import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import type { Session } from '@roam/protocol/schemas';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { addJsonCommand, type JsonFlag, printResult, warn } from '../output/print.ts';
import { connect, type Server } from '../server/connect.ts';
import { watchSessions } from '../server/watch-sessions.ts';

interface MoveFlags extends JsonFlag {
  now?: boolean;
  cancel?: boolean;
  force?: boolean;
}

interface DrainFlags extends JsonFlag {
  now?: boolean;
  within?: string;
  undo?: boolean;
}

/** What a session's move waits for, if that is worth saying. */
function describeWait({ name, machine, reachable, move, state }: Session): string | undefined {
  if (!move) return undefined;
  if (move.step === 'starting') return `Starting "${name}" on ${move.to}.`;
  if (!reachable) return `Waiting for ${machine}, which is unreachable.`;
  if (move.step === 'copying') return `Copying "${name}" to ${move.to}.`;
  if (state === 'needs-input')
    return `"${name}" needs input, and moves when its turn has ended. Answer it, or use --now.`;
  return state === 'working' ? `"${name}" moves when its turn ends. With --now it moves at once.` : undefined;
}

/** Says what the moves wait for, until `request` is answered. */
async function withProgress<Result>(
  server: Server,
  flags: JsonFlag & { now?: boolean },
  isWanted: (session: Session) => boolean,
  request: () => Promise<Result>,
): Promise<Result> {
  const said = new Map<string, string>();
  const watch = flags.json
    ? undefined
    : watchSessions(server, (id, session) => {
        const isWorthSaying = session && isWanted(session) && !(flags.now && session.move?.step === 'waiting');
        const text = isWorthSaying ? describeWait(session) : undefined;
        if (!text || said.get(id) === text) return;
        said.set(id, text);
        warn(text);
      });
  return request().finally(() => watch?.close());
}

async function move(reference: string, to: string, flags: MoveFlags): Promise<void> {
  const server = connect();
  const { id } = await server.api('GET /sessions/:id', { params: { id: reference } });
  const moved = await withProgress(
    server,
    flags,
    (session) => session.id === id,
    () => server.api('POST /sessions/:id/move', { params: { id }, body: { to, now: flags.now }, mayTakeLong: true }),
  );
  const { name, machine, cwd, process, notes } = moved;
  printResult(flags, moved, `"${name}" ${process === 'alive' ? 'runs' : 'is'} on ${machine} now, in ${cwd}.`, ...notes);
}

async function cancel(id: string, flags: MoveFlags): Promise<void> {
  const { api } = connect();
  await api('DELETE /sessions/:id/move', { params: { id }, query: { force: flags.force }, mayTakeLong: true });
  const session = await api('GET /sessions/:id', { params: { id } });
  printResult(flags, session, `"${session.name}" stays on ${session.machine}.`, ...session.warnings);
}

export function moveCommand(program: Command): void {
  const summary = 'move an agent to another machine, with its branch, files, conversation and messages';
  addJsonCommand(program, 'move <id> [machine]', `${summary}. It moves when its turn ends. \`local\` is this server`)
    .summary(summary)
    .option('--now', 'interrupt its turn, and tell it to go on after the move')
    .addOption(new Option('--cancel', 'cancel a move, unless the agent has arrived').conflicts('now'))
    .option('--force', 'with --cancel: take an agent back from a hub that is gone for good')
    .action((id: string, machine: string | undefined, flags: MoveFlags, command: Command) => {
      if (flags.cancel) return cancel(id, flags);
      if (flags.force) command.error('error: --force goes with --cancel');
      return move(id, machine ?? command.error('error: name the machine, or give --cancel'), flags);
    });
}

function parseWithin(text: string): string {
  if (parseDuration(text)) return text;
  throw new InvalidArgumentError(`It ${DURATION_RULE}.`);
}

async function drain(name: string, flags: DrainFlags): Promise<void> {
  const server = connect();
  if (flags.undo) {
    const result = await server.api('DELETE /machines/:name/drain', { params: { name } });
    return printResult(flags, result, `${name} takes agents again.`);
  }
  const body = { now: flags.now, within: flags.within };
  const result = await withProgress(
    server,
    flags,
    ({ machine }) => machine === name,
    () => server.api('POST /machines/:name/drain', { params: { name }, body, mayTakeLong: true }),
  );
  printResult(
    flags,
    result,
    ...result.moved.map((session) => `Moved "${session.name}" to ${session.to}.`),
    ...result.kept.map((session) => `Kept "${session.name}". ${session.reason}`),
    `${name} takes no new agents. \`roam machine drain ${name} --undo\` ends that.`,
  );
}

export function addDrainCommands(machine: Command): void {
  addJsonCommand(
    machine,
    'drain <name>',
    "move a machine's agents to the machines with the most room, and give it no new ones",
  )
    .option('--now', 'interrupt their turns, and do not wait for them to end')
    .addOption(
      new Option('--within <time>', 'interrupt the turns that have not ended after this long, such as 5m')
        .argParser(parseWithin)
        .conflicts('now'),
    )
    .addOption(new Option('--undo', 'let it take agents again').conflicts(['now', 'within']))
    .action(drain);
}
