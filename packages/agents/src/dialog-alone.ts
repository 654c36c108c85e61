import type { Dialog } from '@roam/protocol/schemas';
import type { DetectedState } from './detect-state.ts';
import { matches, type Profile } from './profile/schema.ts';

/**
 * Returns the open dialog for a guest who must not see the rest of the screen, or null if none of it is safe to show.
 * A dialog's text is read upwards from its options, so it can run into the conversation above. This function keeps only
 * the lines that are known to belong to the dialog.
 */
export function dialogAlone(
  { dialog, menu, words: agentText }: DetectedState,
  profile: Profile,
  turn: { isUnderWay: boolean; tool?: string },
): Dialog | null {
  // Set-up screens, and panels that are opened between turns, can list earlier prompts and conversations.
  if (!dialog || dialog.kind === 'setup' || (!turn.isUnderWay && agentText === undefined)) return null;

  // A numbered list with no selected option may be part of an earlier reply.
  const hasMenu = menu?.selected !== undefined;
  const lines = menu ? dialog.text.split('\n') : [];
  const { first_line: firstLine } = profile.dialog;
  const start =
    firstLine !== undefined && hasMenu
      ? lines.findIndex((line) => matches(firstLine, line))
      : lines.lastIndexOf(agentText ?? '');
  if (start >= 0) return { ...dialog, text: lines.slice(start).join('\n') };

  // The dialog's start is unknown, so only the reported message or the last line is shown, with the tool call.
  const text = agentText ?? (hasMenu ? lines.at(-1) : undefined);
  const tool = dialog.kind === 'permission' && turn.isUnderWay ? turn.tool : undefined;
  if (!text && !tool) return null;
  const safeFields = hasMenu ? dialog : { id: dialog.id, kind: dialog.kind, options: [] };
  return { ...safeFields, text: text ?? '', tool };
}
