import type { Session } from '@roam/protocol/schemas';
import { age, commandLine, isRoutineHold, STATE_FILTERS } from '@roam/protocol/session-view';
import { workText } from '@roam/protocol/work-view';
import type { Command } from 'commander';
import { localTime, scheduleText, shortened } from '../output/agent-text.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { noteShown } from '../storage/shown-dialogs.ts';

const HEADINGS = ['ID', 'NAME', 'STATE', 'CLIENTS', 'CREATED', 'WORK', 'WHAT'];
const WHAT_WIDTH = 60;

function row(session: Session): string[] {
  const { id, name, state, process, exitCode, dormant, clients, createdAt, command, agent, summary } = session;
  const what = agent ? `${agent}: ${summary ?? ''}` : commandLine(command);
  const hasCrashed = state === 'failed' && process === 'exited' && !dormant;
  const detail = hasCrashed ? (exitCode ?? 'lost') : dormant === 'idle' ? 'dormant' : undefined;
  const outcome = detail === undefined ? state : `${state} (${detail})`;
  return [id, name, outcome, `${clients}`, age(createdAt, Date.now()), workText(session), shortened(what, WHAT_WIDTH)];
}

/** What a row has no room for. A usage limit is told once, however many sessions wait on it. */
function notes(sessions: Session[]): string[] {
  const lines = sessions.flatMap(({ name, agent, resetsAt, inbox: { held } }) => {
    if (resetsAt) return `${agent} has reached a usage limit, until ${localTime(resetsAt)}.`;
    return held && !isRoutineHold(held) ? `A message to "${name}" is held. ${held.text}` : [];
  });
  for (const { name, schedule } of sessions) if (schedule) lines.push(`"${name}" repeats: ${scheduleText(schedule)}.`);
  return lines.length > 0 ? ['', ...new Set(lines)] : [];
}

export function lsCommand(program: Command): void {
  jsonCommand(
    program,
    'ls [filter...]',
    'list sessions; filter by text, s:STATE (also blocked, review, merged, unseen), g:GROUP or a:AGENT',
  ).action(async (words: string[], flags: JsonFlag) => {
    // The shell has taken the quotes off g:"my team".
    const filter = words.map((word) => word.replace(/^g:([^:"]* [^:"]*)$/, 'g:"$1"')).join(' ');
    const sessions = await connect().api('GET /sessions', { query: { filter } });
    noteShown(sessions);
    if (flags.json || sessions.length === 0) {
      return report(
        flags,
        sessions,
        words.length > 0
          ? `No session matches. The states are ${[...STATE_FILTERS.keys()].join(', ')}.`
          : 'No sessions. `roam run` dispatches an agent, and `roam new` starts any program.',
      );
    }
    const { table } = await import('../output/table.ts');
    const hasWork = sessions.some(workText);
    const rows = [HEADINGS, ...sessions.map(row)].map((cells) =>
      hasWork ? cells : cells.toSpliced(HEADINGS.indexOf('WORK'), 1),
    );
    report(flags, sessions, ...table(rows), ...notes(sessions));
  });
}
