import { stripVTControlCharacters } from 'node:util';
import type { ReplyBox } from '@roam/dashboard/use-reply';
import { useColouredScreen } from '@roam/dashboard/use-session-data';
import { DIALOG_KEYS } from '@roam/protocol/dialog-keys';
import type { Session } from '@roam/protocol/schemas';
import { useState } from 'react';
import type { Key } from '../../terminal/keys.ts';
import type { Line } from '../ui/lines.tsx';

export const DIALOG_KEYS_HINTS = ['Arrows, Tab, Space, Enter and Esc go to the agent', 'Ctrl+K goes back'];

/**
 * Lets a peek show the agent's screen in place of its dialog, and pass keys on to that dialog. Ctrl+K turns this on and
 * off. It ends when the dialog closes, so that a key cannot reach the next dialog unseen.
 */
export function useDialogKeys(session: Session, box: ReplyBox) {
  const { prompt } = session;
  const [activeDialog, setActiveDialog] = useState<string>();
  const isActive = prompt !== null && prompt.id === activeDialog && !box.obstacle;
  // The screen has only a part of a plan, a diff or a long call, so it does not take their place unasked.
  const showsScreen = isActive || (prompt?.needsKeys === true && !prompt.format && !prompt.tool);
  const { data, refetch } = useColouredScreen(session, 'ansi', showsScreen);
  const rows = (showsScreen && data?.lines.filter((line) => stripVTControlCharacters(line).trim())) || undefined;

  return {
    isActive,
    /** The screen, if it is to be shown in place of the dialog. */
    lines: rows?.map((text): Line => ({ text })),
    /** Returns whether it used the key. */
    handle({ name, text }: Key): boolean {
      if (name === 'ctrl+k' && prompt && !prompt.ask && !box.text && !box.obstacle) {
        setActiveDialog(isActive ? undefined : prompt.id);
        return true;
      }
      if (!isActive || name.startsWith('ctrl+') || name.startsWith('page')) return false;
      const key = DIALOG_KEYS.find((candidate) => candidate.toLowerCase() === (text === ' ' ? 'space' : name));
      if (key) void box.pressKey(key).then(() => refetch());
      return true;
    },
  };
}
