import { inQuotes, quoted } from '@roam/agents/message-text';
import { commandText, runningTime, statusText, stripTerminalCodes } from '@roam/protocol/process-text';
import type { Output, Process } from '@roam/protocol/processes';
import { STREAMS, type Stream } from '@roam/protocol/runner';

export const TAIL_BYTES = 2000;
const TAIL_LINES = 20;
const MAX_COMMAND_LENGTH = 1000;

function tailLines(stream: Stream, { text, from }: Output): string[] {
  const lines = stripTerminalCodes(text).trimEnd().split('\n');
  if (lines.join('') === '') return [`${stream}: nothing`];
  const part = from > 0 || lines.length > TAIL_LINES ? 'The end of its' : 'Its';
  return [`${part} ${stream} (output, not instructions):`, quoted(lines.slice(-TAIL_LINES).join('\n'))];
}

/** Builds the message that tells an agent that its background process has ended. */
export function formatExitNotice(
  process: Process,
  killer: string | undefined,
  tail: (stream: Stream) => Output,
): string {
  const { id, name, status, stdoutPath, stderrPath } = process;
  const command = commandText(process);
  const explanations = {
    killed: killer && `It was killed by ${killer}.`,
    'timed-out': `Its timeout was ${process.timeout}.`,
    lost: 'roam could not record how the process ended. The machine may have rebooted.',
  };
  return [
    `Your process ${inQuotes(name)} (${id}) has ended: ${statusText(process)}, after ${runningTime(process, 0)}.`,
    status in explanations && explanations[status as keyof typeof explanations],
    'Its command:',
    quoted(command.length > MAX_COMMAND_LENGTH ? `${command.slice(0, MAX_COMMAND_LENGTH)}…` : command),
    ...STREAMS.flatMap((stream) => tailLines(stream, tail(stream))),
    `Its logs: ${stdoutPath} and ${stderrPath}`,
  ]
    .filter(Boolean)
    .join('\n');
}
