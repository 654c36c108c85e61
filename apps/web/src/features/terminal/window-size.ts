import type { AttachStream } from '@roam/client/attach-stream';
import { type Size, sameSize } from '@roam/protocol/terminal';
import { isPhone } from '../../ui/phone.ts';

/**
 * Tells the server which size would fill this window. A phone only borrows the session's size, while the page is
 * visible.
 */
export class WindowSize {
  fittingSize: Size;
  /** True if this window sets the session's size, according to the server's last update. */
  isOwner = false;

  private readonly stream: AttachStream;

  constructor(stream: AttachStream, fittingSize: Size) {
    this.stream = stream;
    this.fittingSize = fittingSize;
  }

  update(fittingSize: Size): void {
    const hasWidthChanged = fittingSize.cols !== this.fittingSize.cols;
    // On a phone, the keyboard and dialogs take rows away for a while. That should not resize the session.
    if (
      sameSize(fittingSize, this.fittingSize) ||
      (isPhone() && !hasWidthChanged && (fittingSize.rows < this.fittingSize.rows || this.isOwner))
    )
      return;
    this.fittingSize = fittingSize;
    this.stream.offerSize(fittingSize);
  }

  take(): void {
    this.stream.offerSize(this.fittingSize, true);
  }

  giveBack(): void {
    if (isPhone()) this.stream.giveSizeBack();
  }
}
