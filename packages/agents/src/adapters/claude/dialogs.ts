import type { ScreenText } from '@roam/protocol/terminal';
import { labelsOf, type Menu, markTextOption, readMenu } from '../../adapter-api/menu.ts';

/** An MCP server's form looks like a list of options, but its rows are fields. */
const MCP_FORM = /^ +(❯ )?Accept +(❯ )?Decline$/;

export function readDialog({ lines }: ScreenText): Menu | undefined {
  const menu = lines.some((line) => MCP_FORM.test(line)) ? undefined : readMenu(lines);
  if (!menu) return undefined;
  if (labelsOf(menu)[0] === 'Submit answers') return { ...menu, kind: 'question', subject: 'review' };
  if (!labelsOf(menu).includes('Yes, manually approve edits')) return menu;
  // The last option is the field for feedback. Once something is typed there, that text is its label.
  const textOption = menu.options.length - 1;
  return { ...markTextOption({ ...menu, textOption }, /^Tell Claude what to change/), subject: 'plan' };
}
