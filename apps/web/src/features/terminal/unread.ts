import type { IDisposable, Terminal } from '@xterm/xterm';
import type { ReadableAtom } from 'nanostores';
import { forgetRemovedSessions, lastRead, MARK_LABEL, noteRead } from '../history/read-position.ts';
import { locate } from './locate-rows.ts';

export interface Unread {
  row: number;
  count: number;
  isOnScreen: boolean;
}

const SAVE_MS = 2000;

/**
 * Records how far this device has seen a session's output. When the user returns, marks where the new output starts.
 */
export class UnreadTracker {
  /** The offset at which the unread output starts. It is cleared when the user types. */
  private since: number | undefined;
  /** The offset that had been drawn when the terminal was last visible, that is, not covered by the history view. */
  private seen: number | undefined;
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
    offset.listen(() => this.look());
    forgetRemovedSessions();
    addEventListener('pagehide', () => this.leave(), this.listening);
    document.addEventListener('visibilitychange', () => (document.hidden ? this.leave() : this.show()), this.listening);
  }

  /** Call this when the tab is hidden or the connection is lost. */
  leave(): void {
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
    const read = lastRead(sessionId);
    if (this.isAway && read !== undefined && read < offset) this.since = read;
    this.isAway = false;
    if (this.since === undefined) return;

    const place = await locate(terminal, sessionId, offset, this.since).catch(() => undefined);
    if (place?.changed === undefined || this.since === undefined || this.isClosed) return;
    const { changed: row, end, screen, firstLineRow } = place;
    this.onUnread({ row, count: end - row, isOnScreen: row >= screen });
    if (row >= screen && firstLineRow !== undefined) this.drawMark(row - firstLineRow);
  }

  dismiss(): void {
    this.since = undefined;
    this.marker?.dispose();
  }

  close(): void {
    this.leave();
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
    terminal.registerDecoration({ marker, width: terminal.cols })?.onRender(({ dataset }) => {
      dataset.mark = MARK_LABEL;
    });
    this.marker = marker;
  }

  private look(): void {
    if (!this.terminal.element?.closest('[inert]')) this.seen = this.offset.get();
  }

  private save(): void {
    this.look();
    if (!this.isAway && this.seen !== undefined) noteRead(this.sessionId, this.seen);
  }
}
