import type { Entry } from '@roam/protocol/conversation';
import type { Session } from '@roam/protocol/schemas';
import { pluralize, workText } from '@roam/protocol/work-text';

/**
 * Summarizes new entries in one line, such as "2 prompts (1 from lead), 14 tool calls (1 failed), 3 replies; review: 2
 * files +10 -1".
 */
export function formatRecap(entries: Entry[], session: Session): string | null {
  const prompts = entries.filter((entry) => entry.type === 'prompt');
  const tools = entries.filter((entry) => entry.type === 'tool');
  const replies = entries.filter((entry) => entry.type === 'reply').length;
  const notices = entries.length - prompts.length - tools.length - replies;
  // There is no recap if the only new entries are the owner's own prompts.
  if (prompts.length === entries.length && prompts.every(({ sender }) => !sender || sender.kind === 'owner'))
    return null;

  const others = prompts.flatMap(({ sender }) => (sender && sender.kind !== 'owner' ? sender.name : []));
  const failed = tools.filter((tool) => tool.failed).length;
  const inBrackets = (count: number, words: string) => (count > 0 ? ` (${count} ${words})` : '');
  const parts = [
    prompts.length &&
      pluralize(prompts.length, 'prompt') + inBrackets(others.length, `from ${[...new Set(others)].join(', ')}`),
    tools.length && pluralize(tools.length, 'tool call') + inBrackets(failed, 'failed'),
    replies && `${replies} ${replies === 1 ? 'reply' : 'replies'}`,
    notices && pluralize(notices, 'notice'),
  ];
  return [parts.filter(Boolean).join(', '), workText(session)].filter(Boolean).join('; ');
}
