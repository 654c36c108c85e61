// Formats dialogs, schedules and messages as lines for a terminal.

import type { Message } from '@roam/protocol/agents';
import { optionLines, stepText } from '@roam/protocol/dialog-text';
import type { Dialog, Session } from '@roam/protocol/schemas';
import { actorName, formatAge } from '@roam/protocol/session-text';

/** Puts text on one line, and cuts it to `length` characters with an ellipsis. */
export function shorten(text: string, length: number): string {
  const characters = [...text.slice(0, 4 * length).replace(/\s+/g, ' ')];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

export function dialogLines(dialog: Dialog): string[] {
  const { id, kind, text, tool, step, ticked, needsKeys, ask } = dialog;
  const body = [...text.split('\n'), ...optionLines(dialog).map((line) => `  ${line}`)];
  if (step) body.unshift(stepText(step));
  if (ticked) body.push('You can choose several options, such as 1,3.');
  if (needsKeys) body.push('', 'roam does not understand this screen. `roam answer --key` presses keys in it.');
  if (tool) body.push('Its last tool call:', ...tool.split('\n').map((line) => `  ${line}`));
  return [`A ${ask ? 'go-ahead question' : `${kind} dialog`} is open (${id}):`, ...body.map((line) => `  ${line}`)];
}

export function scheduleText({ every, cron, timeZone, runs, nextRunAt }: NonNullable<Session['schedule']>): string {
  const next = nextRunAt ? `next at ${localTime(nextRunAt)}` : 'paused';
  return `${every ? `every ${every}` : [cron, timeZone && `(${timeZone})`].filter(Boolean).join(' ')}; ${runs} so far; ${next}`;
}

export const localTime = (timestamp: string) => new Date(timestamp).toLocaleString();

export const MESSAGE_HEADINGS = ['MESSAGE', 'FROM', 'SENT', 'RECEIPT', 'TEXT'];

export function messageRow({ id, sender, createdAt, status, outcome, reply, held, text }: Message): string[] {
  const detail = status === 'refused' ? shorten(reply ?? '', 60) : (outcome ?? held?.reason);
  return [
    id,
    sender.kind === 'guest' ? actorName(sender) : sender.name,
    formatAge(createdAt, Date.now()),
    detail ? `${status} (${detail})` : status,
    shorten(text, 60),
  ];
}
