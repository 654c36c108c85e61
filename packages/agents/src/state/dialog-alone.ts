import type { Dialog } from '@roam/protocol/schemas';
import { matches, type Profile } from '../profile/schema.ts';
import type { DetectedState } from './detected-state.ts';

/**
 * Returns the open dialog for a guest who must not see the rest of the screen, or null if none of it is safe to show.
 * A dialog's text is read upwards from its options, so it can run into the conversation above. This function keeps only
 * the lines that are known to belong to the dialog. `turn.message` is what the agent's status report says about it.
 */
export function dialogAlone(
  { dialog, menu, words, isFromHook }: DetectedState,
  profile: Profile,
  turn: { isUnderWay: boolean; tool?: string; message?: string },
): Dialog | null {
  // Set-up screens, and panels that are opened between turns, can list earlier prompts and conversations.
  if (!dialog || dialog.kind === 'setup' || (!turn.isUnderWay && words === undefined)) return null;
  if (isFromHook) return dialog;

  // A numbered list with no selected option may be part of an earlier reply.
  const hasMenu = menu?.selected !== undefined;
  const lines = menu ? menu.text.split('\n') : [];
  const { first_line: firstLine } = profile.dialog;
  const start =
    firstLine !== undefined && hasMenu
      ? lines.findIndex((line) => matches(firstLine, line))
      : lines.lastIndexOf(turn.message ?? '');
  // A plan or a diff comes from the agent's request, and only the lines around it come from the screen.
  const withoutLines = (hidden: string[]) =>
    dialog.text
      .split('\n')
      .filter((line) => !hidden.includes(line))
      .join('\n');
  if (dialog.format) return { ...dialog, text: withoutLines(start >= 0 ? lines.slice(0, start) : lines.slice(0, -1)) };
  if (start >= 0) return { ...dialog, text: lines.slice(start).join('\n') };

  // The dialog's start is unknown, so only the reported message or the last line is shown, with the tool call.
  const text = turn.message ?? (hasMenu ? lines.at(-1) : undefined);
  const tool = dialog.kind === 'permission' && turn.isUnderWay ? turn.tool : undefined;
  if (!text && !tool) return null;
  const safeFields = hasMenu ? dialog : { id: dialog.id, kind: dialog.kind, options: [] };
  return { ...safeFields, text: text ?? '', tool };
}
