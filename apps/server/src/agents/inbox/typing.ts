// The two writes of a message. Both go by the message's id, so the holder takes each once, whichever server sends it.

import { enterNote, pasteNote } from '@roam/agents/agent-signals';
import { asPastes, asPrompt, asWritten } from '@roam/agents/message-text';
import type { MessageRecord } from '../../platform/database/records/agent.ts';
import { pressing, type Step } from '../keyboard.ts';
import type { Occupant } from '../session-agent.ts';
import type { View } from '../state/tracker.ts';

/** How long the pasted text may take to show. */
const SHOW_MS = 10_000;

/** A released message may never show, so its Enter waits only this long for that. */
const RELEASED_SHOW_MS = 2000;

/** How long a cursor key may take to show. After that, Enter is pressed all the same. */
const SETTLE_MS = 5000;

/** A command opens a list of completions, and an Enter before that has caught up can pick another. */
const COMMAND_DELAY_MS = 700;

const writerOf = ({ id, setbacks }: MessageRecord) => `inbox:${id}${setbacks ? `.${setbacks}` : ''}`;
const cursorOf = ({ screen: { cursor } }: View) => `${cursor.x},${cursor.y}`;

/** Gemini CLI shows its input box for a moment before it asks about trust, and drops what was pasted meanwhile. */
export const isSetBack = (view: View | undefined) => Boolean(view?.isSettled && view.verdict.dialog?.kind === 'setup');

/** Codex does the same, but keeps it, so that the box then holds this very message. */
export function isStillInBox(message: MessageRecord, view: View | undefined): boolean {
  const ink = (text: string) => text.replace(/\s/g, '');
  return Boolean(message.setbacks) && ink(view?.verdict.box?.draft ?? '') === ink(asWritten(message));
}

export function pasteOf(message: MessageRecord, view: View): Step {
  const { agent, profile, screen } = view;
  const written = asWritten({ ...message, isForAgent: agent !== undefined });
  const text = agent && !message.isCommand ? asPrompt(written, agent) : written;
  // Without brackets around it, each line would be a turn of its own.
  const bare = agent ? text.replace(/[\n\t]/g, ' ') : text;
  const write = { writer: writerOf(message), seq: 1, note: pasteNote(message.id) };
  // The write is still wanted, for its guard and its note.
  if (isStillInBox(message, view)) return { ...write, text: ' ' };
  return { ...write, kind: 'paste', text: screen.bracketedPaste ? asPastes(text, profile) : bare };
}

/** Presses Enter once the paste is in the box and the agent has got past it, unless a person has typed since. */
export async function pressEnter({ keyboard, observer }: Occupant, message: MessageRecord): Promise<boolean> {
  const { isCommand = false, isReleased } = message;
  const ending = asWritten(message).trim().split(/\s/).at(-1)?.slice(-8) ?? '';
  const pastedAt = performance.now();
  let shownSince: number | undefined;

  const onceShown = (write: (view: View) => Step) =>
    keyboard.typeWhen(SHOW_MS, (view) => {
      const { agent, profile, verdict, screen } = view;
      const { personsInput, delivery } = observer.evidence;
      if (delivery?.id !== message.id || (personsInput?.event ?? 0) > delivery.pasted) return 'stop';
      if ((message.isForAgent && !agent) || isSetBack(view)) return 'stop';
      // A box that has grown past the top of the screen shows only its end.
      const nearCursor = screen.lines.slice(Math.max(screen.cursor.y - 1, 0), screen.cursor.y + 1);
      const showsEnding = !verdict.box && nearCursor.join('').replace(/\s/g, '').endsWith(ending);
      // A released message goes onto a draft or past a missing box, so a draft alone does not show that it has arrived.
      const isInBox = isReleased
        ? verdict.box?.draft?.replace(/\s/g, '').endsWith(ending) || performance.now() - pastedAt > RELEASED_SHOW_MS
        : verdict.box?.draft;
      const isShown = profile.input.prompt === undefined || isInBox || showsEnding;
      if (verdict.dialog || !isShown) return 'wait';

      shownSince ??= performance.now();
      const delayMs = Math.max(profile.input.enter_delay_ms, isCommand ? COMMAND_DELAY_MS : 0);
      return performance.now() - shownSince < delayMs ? 'wait' : write(view);
    });

  for (const key of observer.view?.profile.input.settle ?? []) {
    let before: string;
    const isPressed = await onceShown((view) => {
      before = cursorOf(view);
      return pressing([key], view);
    });
    if (!isPressed) return false;
    if (!(await keyboard.sees(SETTLE_MS, (view) => cursorOf(view) !== before))) break;
  }
  return onceShown(() => ({ writer: writerOf(message), seq: 2, note: enterNote(message.id, isCommand), text: '\r' }));
}
