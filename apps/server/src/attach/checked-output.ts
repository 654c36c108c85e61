import type { AttachFrame } from '@roam/protocol/sockets';
import type { LinkLimits } from '../access/link-limits.ts';
import type { FrameSocket } from './frame-socket.ts';

/**
 * Sends terminal output to the guest of a link without history. Frames wait, in order, until `LinkLimits` confirms that
 * the guest may see them.
 */
export class CheckedOutput {
  private readonly queue: { header: AttachFrame; payload?: Uint8Array }[] = [];
  private isSending = false;
  /**
   * How many more bytes were sent than the feed has counted. The two differ because this class replaces snapshots with
   * censored ones.
   */
  private extraBytes = 0;
  private readonly socket: FrameSocket;
  private readonly limits: LinkLimits;
  private readonly passOn: (bytes: number) => void;

  constructor(socket: FrameSocket, limits: LinkLimits, passOn: (bytes: number) => void) {
    this.socket = socket;
    this.limits = limits;
    this.passOn = passOn;
  }

  send(header: AttachFrame, payload?: Uint8Array): void {
    this.queue.push({ header, payload });
    if (!this.isSending) this.sendQueued().catch((error) => this.socket.fail(error));
  }

  /** Converts the client's acknowledgement to the feed's count of bytes, and passes it on. */
  onDrawn(bytes: number): void {
    const feedBytes = bytes - this.extraBytes;
    this.extraBytes = Math.max(-feedBytes, 0);
    if (feedBytes > 0) this.passOn(feedBytes);
  }

  private async sendQueued(): Promise<void> {
    this.isSending = true;
    while (this.queue.length > 0 && this.socket.isOpen) {
      const frames = this.queue.splice(0);
      await this.limits.confirmTerminal();
      for (const { header, payload } of frames) {
        const isSnapshot = header.type === 'snapshot' && payload;
        const sent = isSnapshot ? await this.limits.withoutCoveredRows({ ...header, payload }) : payload;
        this.socket.send(header, sent);
        this.extraBytes += (sent?.length ?? 0) - (payload?.length ?? 0);
        this.onDrawn(0);
      }
    }
    this.isSending = false;
  }
}
