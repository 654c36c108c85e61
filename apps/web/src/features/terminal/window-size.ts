import type { AttachStream } from '@roam/client/attach-stream';
import { type Size, sameSize } from '@roam/protocol/terminal';
import { isPhone } from '../../ui/phone.ts';

/** Tells the server what size would fill this window. A phone only borrows the size, for as long as it is in sight. */
export class WindowSize {
  room: Size;
  /** Whether the session had this window's size, when the server last said. */
  isOwner = false;

  private readonly stream: AttachStream;

  constructor(stream: AttachStream, room: Size) {
    this.stream = stream;
    this.room = room;
  }

  measured(room: Size): void {
    const isTurned = room.cols !== this.room.cols;
    // A phone's keyboard and its questions take rows away for a while, which is no new size.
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
