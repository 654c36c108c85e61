import type { ScreenText } from '@roam/protocol/terminal';
import { labelsOf, type Menu, markTextOption, planMenu, readMenu } from '../../adapter-api/menu.ts';

/** An MCP server's form looks like a list of options, but its rows are fields. */
const MCP_FORM = /^ +(❯ )?Accept +(❯ )?Decline$/;

const PLAN_CHOICES = /^(Yes, (manually approve|auto-accept|and|clear context)|No, refine with) /;

export function readDialog({ lines }: ScreenText): Menu | undefined {
  const menu = lines.some((line) => MCP_FORM.test(line)) ? undefined : readMenu(lines);
  if (!menu) return undefined;
  if (labelsOf(menu)[0] === 'Submit answers') return { ...menu, kind: 'question', subject: 'review' };
  if (!labelsOf(menu).includes('Yes, manually approve edits')) return menu;
  // Once something is typed in the field for feedback, that text is its label.
  return markTextOption(planMenu(menu, PLAN_CHOICES), /^Tell Claude what to change/);
}
