import type { ScreenText } from '@roam/protocol/terminal';
import { type InputBox, readInputBox } from '../../adapter-api/input-box.ts';
import { type Menu, readMenu, readTextAbove, reviewPage } from '../../adapter-api/menu.ts';
import type { Profile } from '../../profile/schema.ts';

/** A selected option, or the hints of a text field or of a form's last page, which have no options. */
const DIALOG_ROW = /^ ?│ (● +(\d+\.|Done)|Enter to submit · )/;

/** With `ui.collapseDrawerDuringApproval` off, the box stays on the screen under a dialog, but takes no input. */
export function readBox(screen: ScreenText, profile: Profile): InputBox | undefined {
  const box = readInputBox(screen, profile);
  const above = screen.lines.slice(0, box?.top ?? 0);
  const lastFrame = above.slice(
    Math.max(
      above.findLastIndex((line) => /^ ?╭/.test(line)),
      0,
    ),
  );
  const isDialogLast = !lastFrame.some((line) => /^([✦✕ℹ⚠]| >| Gemini CLI is restarting) /.test(line));
  return isDialogLast && lastFrame.some((line) => DIALOG_ROW.test(line)) ? undefined : box;
}

export function readDialog({ lines }: ScreenText): Menu | undefined {
  const review = lines.findIndex((line) => /^│ Review your answers:/.test(line));
  if (review >= 0) {
    // A page that is half drawn would get an id of its own, and an answer to it would then be refused.
    const isDrawn = lines.slice(review).some((line) => line.startsWith('╰'));
    return isDrawn ? { ...reviewPage(readTextAbove(lines, lines.length)), kind: 'question' } : undefined;
  }
  const found = readMenu(lines);
  // A list with no selection is output, such as the tips at start-up. It is the last list while a dialog is being redrawn.
  const menu = found?.selected === undefined ? undefined : { ...found, keys: { isFieldLast: true } };
  const isPlan = menu?.options.some((option) =>
    /^Yes, (automatically|manually) accept edits/.test(option?.label ?? ''),
  );
  // The field for feedback is the third option, also while it is off the screen.
  if (!menu || !isPlan) return menu;
  return {
    ...menu,
    options: [...menu.options.slice(0, 2), { label: 'Type your feedback', detail: '' }],
    subject: 'plan',
    textOption: 2,
  };
}
