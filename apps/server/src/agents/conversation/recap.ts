import type { Entry } from '@roam/protocol/conversation';
import type { Session } from '@roam/protocol/schemas';
import { pluralize, workText } from '@roam/protocol/work-text';

/** Such as "2 prompts (1 from lead), 14 tool calls (1 failed), 3 replies; review: 2 files +10 -1". */
export function recapText(news: Entry[], session: Session): string | null {
  const prompts = news.filter((entry) => entry.type === 'prompt');
  const tools = news.filter((entry) => entry.type === 'tool');
  const replies = news.filter((entry) => entry.type === 'reply').length;
  const notices = news.length - prompts.length - tools.length - replies;
  // That its own prompt has arrived is no news to whoever has just sent it.
  if (prompts.length === news.length && prompts.every(({ sender }) => !sender || sender.kind === 'owner')) return null;

  const others = prompts.flatMap(({ sender }) => (sender && sender.kind !== 'owner' ? sender.name : []));
  const failed = tools.filter((tool) => tool.failed).length;
  const aside = (count: number, words: string) => (count > 0 ? ` (${count} ${words})` : '');
  const parts = [
    prompts.length &&
      pluralize(prompts.length, 'prompt') + aside(others.length, `from ${[...new Set(others)].join(', ')}`),
    tools.length && pluralize(tools.length, 'tool call') + aside(failed, 'failed'),
    replies && `${replies} ${replies === 1 ? 'reply' : 'replies'}`,
    notices && pluralize(notices, 'notice'),
  ];
  return [parts.filter(Boolean).join(', '), workText(session)].filter(Boolean).join('; ');
}
