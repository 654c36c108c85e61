import type { ScreenText } from '@roam/protocol/terminal';
import { type Menu, plainText, readMenu, textField } from '../../adapter-api/menu.ts';

const PAGE = /^ *(?<type>Question|Field) (?<number>\d+)\/\d/;
const FIELD_BORDER = /^ +─{3}/;

/** Finds a field of an MCP server's form that takes text. It is drawn between two rules, and has no options. */
function readTextField({ lines, showsCursor }: ScreenText): Menu | undefined {
  const top = lines.findLastIndex((line) => PAGE.test(line));
  const border = lines.findIndex((line, y) => y > top && FIELD_BORDER.test(line));
  const isField = showsCursor && lines[top]?.includes('Field') && border >= 0;
  return isField ? textField(plainText(lines.slice(top, border))) : undefined;
}

/** Codex shows this in place of its input box while another process has the conversation. */
function readLockNotice({ lines }: ScreenText): Menu | undefined {
  const lastRows = lines.filter(Boolean).slice(-6);
  if (!lastRows.some((line) => /^ *🔒 +This conversation is open in/u.test(line))) return undefined;
  return {
    text: 'This conversation is open in another app. Close it there, and retry a minute later.',
    options: [
      { label: 'Retry', detail: '', keys: ['r'] },
      { label: 'Fork', detail: 'Continue in a copy of the conversation', keys: ['f'] },
    ],
    selected: 0,
    isNumbered: false,
    kind: 'setup',
  };
}

export function readDialog(screen: ScreenText): Menu | undefined {
  const menu = readLockNotice(screen) ?? readTextField(screen) ?? readMenu(screen.lines);
  if (!menu) return undefined;
  // Codex reports no dialog here, because its turn is over.
  if (menu.text.endsWith('Implement this plan?'))
    return { ...menu, text: 'Implement this plan?', kind: 'permission', subject: 'plan' };
  const page = menu.text
    .split('\n')
    .map((line) => PAGE.exec(line)?.groups)
    .findLast(Boolean);
  const isQuestion = page?.type === 'Question' || menu.options.at(-1)?.label === 'None of the above';
  if (!isQuestion) return menu;
  // The arrow keys work in a question, and the keys that the user has bound for lists do not.
  const keys = { next: ['Down'], previous: ['Up'], openText: ['Tab'] };
  return { ...menu, page: page && Number(page.number) - 1, keys };
}
