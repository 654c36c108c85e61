import type { AttachStream } from '@roam/client/attach-stream';
import { type Size, sameSize } from '@roam/protocol/terminal';
import { isKeyboardOpen, isPhone } from '../../ui/phone.ts';

/**
 * Tells the server which size would fill this window. A phone only borrows the session's size, while the page is
 * visible.
 */
export class WindowSize {
  fittingSize: Size;

  private readonly stream: AttachStream;

  constructor(stream: AttachStream, fittingSize: Size) {
    this.stream = stream;
    this.fittingSize = fittingSize;
  }

  update(fittingSize: Size): void {
    // A phone's keyboard opens and closes all the time, and many programs print everything again at each resize.
    const isOnlyKeyboard = isKeyboardOpen() && fittingSize.cols === this.fittingSize.cols;
    if (isOnlyKeyboard || sameSize(fittingSize, this.fittingSize)) return;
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
