// A dialog's id is a hash of its text, and the text on the screen changes when the terminal is resized or a list scrolls.
// But one dialog must have one id, or an answer would be refused and the user would be notified twice.

import type { Dialog } from '@roam/protocol/schemas';
import type { AgentSignals } from '../signals/agent-signals.ts';
import { MOVE_NOTE } from '../signals/input-notes.ts';
import type { OpenDialog } from './read-dialog.ts';

/** An agent has redrawn its screen within this time after a key or a resize. */
const REDRAW_MS = 5000;

export interface Moment {
  now: number;
  /** The terminal's size, in any form that changes with it. */
  size: string;
  lastInput: AgentSignals['anyInput'];
}

const openingEventOf = (id: string) => Number.parseInt(id, 10);

/** Recognises one session's open dialog when it comes back with other text. */
export class DialogIdentity {
  private current: (Pick<OpenDialog, 'dialog' | 'isFromHook'> & { inputEvent: number | undefined }) | undefined;
  /** The other ids under which the current dialog has been read. */
  private readonly aliases = new Set<string>();
  private size: string | undefined;
  private resizedAt = Number.NEGATIVE_INFINITY;

  /** Call this for every reading of the screen, so that no resize is missed. */
  noteSize({ size, now }: Moment): void {
    if (this.size !== undefined && size !== this.size) this.resizedAt = now;
    this.size = size;
  }

  /** Whether the agent may still be redrawing its dialog after a resize. That is over once someone has answered it. */
  mayBeRedrawing({ now, lastInput }: Moment): boolean {
    const mayBeAnswered = lastInput !== undefined && lastInput.time >= this.resizedAt && lastInput.note !== MOVE_NOTE;
    return this.wasJustResized(now) && !mayBeAnswered;
  }

  /** Returns the dialog with the id that it had before, if it is known under another. */
  recognise(dialog: Dialog): Dialog {
    return this.current && this.aliases.has(dialog.id) ? { ...dialog, id: this.current.dialog.id } : dialog;
  }

  /** Call this for a dialog that has been accepted as open. It is either the current dialog, or replaces that. */
  accept(open: Pick<OpenDialog, 'dialog' | 'isFromHook'>, moment: Moment): Dialog {
    if (this.isSameDialog(open, moment)) this.aliases.add(open.dialog.id);
    const dialog = this.recognise(open.dialog);
    const isNew = dialog.id !== this.current?.dialog.id;
    if (isNew) this.aliases.clear();
    this.current = { ...open, dialog, inputEvent: isNew ? moment.lastInput?.event : this.current?.inputEvent };
    return dialog;
  }

  private wasJustResized(now: number): boolean {
    return now - this.resizedAt < REDRAW_MS;
  }

  /** In doubt, the answer is no. A new id only costs the user a second look, and an old id could approve the wrong call. */
  private isSameDialog(
    { dialog, isFromHook }: Pick<OpenDialog, 'dialog' | 'isFromHook'>,
    { now, lastInput }: Moment,
  ): boolean {
    const { current } = this;
    if (!current || openingEventOf(dialog.id) !== openingEventOf(current.dialog.id)) return false;
    if (isFromHook && current.isFromHook) return false;
    const isUntouched = lastInput?.event === current.inputEvent;
    const isRecent = lastInput !== undefined && now - lastInput.time < REDRAW_MS;
    // The hook with the dialog's content has come late.
    if (isFromHook && isUntouched) return true;
    if (this.wasJustResized(now) && (isUntouched || !isRecent)) return true;
    return isRecent && lastInput.note === MOVE_NOTE && dialog.kind === current.dialog.kind;
  }
}
