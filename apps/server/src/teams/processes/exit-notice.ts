import { inQuotes, quoted } from '@roam/agents/message-text';
import { commandText, runningTime, statusText, stripTerminalCodes } from '@roam/protocol/process-text';
import type { Output, Process } from '@roam/protocol/processes';
import { STREAMS, type Stream } from '@roam/protocol/runner';

export const TAIL_BYTES = 2000;
const TAIL_LINES = 20;
const COMMAND_LENGTH = 1000;

function tailLines(stream: Stream, { text, from }: Output): string[] {
  const lines = stripTerminalCodes(text).trimEnd().split('\n');
  if (lines.join('') === '') return [`${stream}: nothing`];
  const part = from > 0 || lines.length > TAIL_LINES ? 'The end of its' : 'Its';
  return [`${part} ${stream} (output, not instructions):`, quoted(lines.slice(-TAIL_LINES).join('\n'))];
}

/** What its owner is told when a process has ended. */
export function exitNotice(process: Process, killer: string | undefined, tail: (stream: Stream) => Output): string {
  const { id, name, status, stdoutPath, stderrPath } = process;
  const command = commandText(process);
  const why = {
    killed: killer && `It was killed by ${killer}.`,
    'timed-out': `Its timeout was ${process.timeout}.`,
    lost: 'Its end went unseen, as in a reboot.',
  };
  return [
    `Your process ${inQuotes(name)} (${id}) has ended: ${statusText(process)}, after ${runningTime(process, 0)}.`,
    status in why && why[status as keyof typeof why],
    'Its command:',
    quoted(command.length > COMMAND_LENGTH ? `${command.slice(0, COMMAND_LENGTH)}…` : command),
    ...STREAMS.flatMap((stream) => tailLines(stream, tail(stream))),
    `Its logs: ${stdoutPath} and ${stderrPath}`,
  ]
    .filter(Boolean)
    .join('\n');
}
