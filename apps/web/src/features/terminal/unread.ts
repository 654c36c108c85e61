import type { IDisposable, Terminal } from '@xterm/xterm';
import type { ReadableAtom } from 'nanostores';
import { forgetRemovedSessions, loadReadOffset, saveReadOffset, UNREAD_LABEL } from '../history/read-position.ts';
import { locateRows } from './locate-rows.ts';

export interface Unread {
  row: number;
  count: number;
  isOnScreen: boolean;
}

const SAVE_MS = 2000;

/** The marker's label takes up to this many columns at the right. If the row has text there, only the line is drawn. */
const LABEL_COLUMNS = 18;

/**
 * Records how far this device has seen a session's output. When the user returns, marks where the new output starts.
 */
export class UnreadTracker {
  /** The offset at which the unread output starts. It is cleared when the user types. */
  private unreadFrom: number | undefined;
  /** The offset that had been drawn when the terminal was last visible, that is, not covered by the history view. */
  private seenOffset: number | undefined;
  private isAway = true;
  private isClosed = false;
  private marker: IDisposable | undefined;
  private readonly timer = setInterval(() => this.save(), SAVE_MS);
  private readonly listening = new AbortController();
  private readonly terminal: Terminal;
  private readonly sessionId: string;
  private readonly offset: ReadableAtom<number | undefined>;
  private readonly onUnread: (unread: Unread) => void;

  constructor(
    terminal: Terminal,
    { sessionId, offset }: { sessionId: string; offset: ReadableAtom<number | undefined> },
    onUnread: (unread: Unread) => void,
  ) {
    this.terminal = terminal;
    this.sessionId = sessionId;
    this.offset = offset;
    this.onUnread = onUnread;
    offset.listen(() => this.updateSeenOffset());
    forgetRemovedSessions();
    addEventListener('pagehide', () => this.markAway(), this.listening);
    document.addEventListener(
      'visibilitychange',
      () => (document.hidden ? this.markAway() : this.show()),
      this.listening,
    );
  }

  /** Call this when the tab is hidden or the connection is lost. */
  markAway(): void {
    this.save();
    this.isAway = true;
  }

  /**
   * Shows the unread marker if output arrived while the user was away. Call this after the terminal has caught up or
   * been redrawn.
   */
  async show(): Promise<void> {
    const { terminal, sessionId } = this;
    const offset = this.offset.get();
    if (document.hidden || offset === undefined || this.isClosed) return;
    const read = loadReadOffset(sessionId);
    if (this.isAway && read !== undefined && read < offset) this.unreadFrom = read;
    this.isAway = false;
    if (this.unreadFrom === undefined) return;

    const location = await locateRows(terminal, sessionId, offset, this.unreadFrom).catch(() => undefined);
    if (location?.changed === undefined || this.unreadFrom === undefined || this.isClosed) return;
    const { changed: row, end, screen, firstLineRow } = location;
    this.onUnread({ row, count: end - row, isOnScreen: row >= screen });
    if (row >= screen && firstLineRow !== undefined) this.drawMark(row - firstLineRow);
  }

  dismiss(): void {
    this.unreadFrom = undefined;
    this.marker?.dispose();
  }

  close(): void {
    this.markAway();
    this.isClosed = true;
    clearInterval(this.timer);
    this.listening.abort();
  }

  private drawMark(line: number): void {
    const { terminal } = this;
    const { baseY, cursorY, type } = terminal.buffer.active;
    this.marker?.dispose();
    if (type !== 'normal') return;
    const marker = terminal.registerMarker(line - baseY - cursorY);
    terminal.registerDecoration({ marker, width: terminal.cols })?.onRender(({ dataset, classList, style }) => {
      dataset.mark = UNREAD_LABEL;
      style.setProperty('--label-size', `${0.8 * (terminal.options.fontSize ?? 0)}px`);
      const labelStart = Math.max(terminal.cols - LABEL_COLUMNS, 0);
      const textUnderLabel = terminal.buffer.normal.getLine(marker.line)?.translateToString(true, labelStart);
      classList.toggle('is-crowded', Boolean(textUnderLabel?.trim()));
    });
    this.marker = marker;
  }

  private updateSeenOffset(): void {
    if (!this.terminal.element?.closest('[inert]')) this.seenOffset = this.offset.get();
  }

  private save(): void {
    this.updateSeenOffset();
    if (!this.isAway && this.seenOffset !== undefined) saveReadOffset(this.sessionId, this.seenOffset);
  }
}
