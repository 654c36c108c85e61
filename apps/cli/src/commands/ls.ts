import { errorCode } from '@roam/protocol/errors';
import { hasOtherMachines, isUnreachable, lastSeenText } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { countStates, isAtPrompt } from '@roam/protocol/session-sections';
import {
  asksAboutWork,
  formatAge,
  formatCommand,
  formatForeground,
  isRoutineHold,
  matchesFilter,
} from '@roam/protocol/session-text';
import { workText } from '@roam/protocol/work-text';
import type { Command } from 'commander';
import { joinFilter, parseFilter, statesHint } from '../arguments/filter.ts';
import { localTime, scheduleText, shorten } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { chooseServer, connect } from '../server/connect.ts';
import { notePrintedDialogs } from './shared/printed-dialogs.ts';

const HEADINGS = ['ID', 'NAME', 'MACHINE', 'STATE', 'CLIENTS', 'CREATED', 'WORK', 'FOLDER', 'WHAT'];
/** These columns are left out if no session has anything in them. */
const OPTIONAL_HEADINGS = ['MACHINE', 'WORK', 'FOLDER'];
const WHAT_WIDTH = 60;
const COUNTS_MS = 5000;

function row(session: Session, namesMachine: boolean): string[] {
  const { id, name, state, process, exitCode, dormant, clients, createdAt, command, agent, summary, shell } = session;
  const program = shell?.command ? formatForeground(shell.command) : formatCommand(command);
  const what = agent ? `${agent}: ${summary ?? ''}` : program;
  const hasCrashed = state === 'failed' && process === 'exited' && !dormant;
  let outcome: string = state;
  if (session.archivedAt) outcome = `archived ${formatAge(session.archivedAt, Date.now())}`;
  else if (hasCrashed) outcome = `${state} (${exitCode ?? 'lost'})`;
  else if (dormant === 'idle') outcome = `${state} (dormant)`;
  else if (isAtPrompt(session)) outcome = `${state} (at prompt)`;
  if (isUnreachable(session)) outcome = `${state} (${lastSeenText(session, Date.now())})`;
  else if (session.move) outcome = `${state} (moving to ${session.move.to})`;
  return [
    id,
    name,
    namesMachine ? session.machine : '',
    outcome,
    `${clients}`,
    formatAge(createdAt, Date.now()),
    workText(session),
    shell?.cwd ?? '',
    shorten(what, WHAT_WIDTH),
  ];
}

function tableCells(sessions: Session[]): string[][] {
  const rows = sessions.map((session) => row(session, hasOtherMachines(sessions)));
  const isShown = HEADINGS.map(
    (heading, at) => !OPTIONAL_HEADINGS.includes(heading) || rows.some((cells) => cells[at]),
  );
  return [HEADINGS, ...rows].map((cells) => cells.filter((_, at) => isShown[at]));
}

/** Returns the notes to print under the table. A usage limit is mentioned once, however many sessions it blocks. */
function notes(sessions: Session[]): string[] {
  const lines = sessions.flatMap(({ name, agent, resetsAt, inbox: { held } }) => {
    if (resetsAt) return `${agent} has reached a usage limit, until ${localTime(resetsAt)}.`;
    return held && !isRoutineHold(held) ? `A message to "${name}" is held. ${held.text}` : [];
  });
  for (const { name, schedule } of sessions.filter(({ archivedAt }) => !archivedAt))
    if (schedule) lines.push(`"${name}" repeats: ${scheduleText(schedule)}.`);
  for (const { machine } of sessions.filter(isUnreachable))
    lines.push(`"${machine}" is unreachable. \`roam machine ls\` says why.`);
  return lines.length > 0 ? ['', ...new Set(lines)] : [];
}

/** A prompt or a status bar runs this every few seconds, so it never starts the server, and never waits long for it. */
async function printCounts(filter: string, flags: JsonFlag): Promise<void> {
  // For a filter on the work, the server would first check every worktree.
  const query = { filter: asksAboutWork(filter) ? '' : filter };
  const request = chooseServer()
    .api('GET /sessions', { query, signal: AbortSignal.timeout(COUNTS_MS) })
    .then((listed) => listed.filter((session) => matchesFilter(session, filter)));
  const [sessions, { stateCountsText }] = await Promise.all([
    request.catch((error) => (errorCode(error) === 'unreachable' && !flags.json ? undefined : Promise.reject(error))),
    import('@roam/dashboard/row-text'),
  ]);
  if (!sessions) return printResult(flags, null, 'no server');
  const line = stateCountsText(sessions) || (process.stdout.isTTY ? 'Nothing is working, and nothing needs you.' : '');
  printResult(flags, { ...countStates(sessions), total: sessions.length }, line);
}

export function lsCommand(program: Command): void {
  addJsonCommand(
    program,
    'ls [filter...]',
    'list sessions; filter by text, s:STATE (also blocked, review, merged, unseen, sleeping, at-prompt, archived), g:GROUP, a:AGENT or m:MACHINE',
  )
    .option('--counts', 'print one short line for a prompt or a status bar, such as "1 needs input · 3 working"')
    .action(async (words: string[], flags: JsonFlag & { counts?: boolean }) => {
      if (flags.counts) return printCounts(parseFilter(words), flags);
      const filter = joinFilter(words);
      const sessions = await connect().api('GET /sessions', { query: { filter }, mayTakeLong: asksAboutWork(filter) });
      notePrintedDialogs(sessions);
      if (flags.json || sessions.length === 0) {
        return printResult(
          flags,
          sessions,
          words.length > 0
            ? `No session matches. ${statesHint(words)}`
            : 'No sessions. `roam run` dispatches an agent, and `roam new` starts any program.',
        );
      }
      const { formatTable } = await import('../output/table.ts');
      printResult(flags, sessions, ...formatTable(tableCells(sessions)), ...notes(sessions));
    });
}
