import { isPasswordPrompt } from '@roam/protocol/password-prompt';
import type { Session } from '@roam/protocol/schemas';
import type { Terminal } from '@xterm/xterm';
import { useEffect, useState } from 'react';
import { usePasswordPrompt } from '../reply/use-password-prompt.ts';

/** The server is asked once output has paused for this long. */
const QUIET_MS = 200;

/** A prompt is looked for in at most this many rows, so that a very long line costs nothing. */
const MAX_PROMPT_ROWS = 8;

function cursorLine({ buffer: { active } }: Terminal): string {
  const last = active.baseY + active.cursorY;
  let line = '';
  for (let y = last; y > last - MAX_PROMPT_ROWS; y--) {
    const row = active.getLine(y);
    line = (row?.translateToString(y === last) ?? '') + line;
    if (!row?.isWrapped) break;
  }
  return line;
}

/**
 * Whether a terminal's program is waiting for a password. A prompt that says so is seen here at once. Only the server
 * can tell that any other prompt has turned echo off.
 */
export function useAsksPassword(session: Session, terminal: Terminal) {
  const { isOpen, recheck } = usePasswordPrompt(session);
  const [isOnScreen, setOnScreen] = useState(() => isPasswordPrompt(cursorLine(terminal)));
  const isProgram = session.agent === null;
  useEffect(() => {
    if (!isProgram) return;
    let timer: number | undefined;
    const subscription = terminal.onWriteParsed(() => {
      setOnScreen(isPasswordPrompt(cursorLine(terminal)));
      clearTimeout(timer);
      timer = setTimeout(recheck, QUIET_MS);
    });
    return () => {
      clearTimeout(timer);
      subscription.dispose();
    };
  }, [terminal, isProgram, recheck]);
  return { asksPassword: isProgram && (isOnScreen || isOpen), recheck };
}
