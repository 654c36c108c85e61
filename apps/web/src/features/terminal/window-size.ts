import type { AttachStream } from '@roam/client/attach-stream';
import { type Size, sameSize } from '@roam/protocol/terminal';
import { isPhone } from '../../ui/phone.ts';

/**
 * Tells the server which size would fill this window. A phone only borrows the session's size, while the page is
 * visible.
 */
export class WindowSize {
  room: Size;
  /** True if this window sets the session's size, according to the server's last update. */
  isOwner = false;

  private readonly stream: AttachStream;

  constructor(stream: AttachStream, room: Size) {
    this.stream = stream;
    this.room = room;
  }

  measured(room: Size): void {
    const isTurned = room.cols !== this.room.cols;
    // On a phone, the keyboard and dialogs take rows away for a while. That should not resize the session.
    if (sameSize(room, this.room) || (isPhone() && !isTurned && (room.rows < this.room.rows || this.isOwner))) return;
    this.room = room;
    this.stream.offerSize(room);
  }

  take(): void {
    this.stream.offerSize(this.room, true);
  }

  giveBack(): void {
    if (isPhone()) this.stream.giveSizeBack();
  }
}
