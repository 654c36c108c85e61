import type { AttachFrame } from '@roam/protocol/sockets';
import type { LinkLimits } from '../access/link-limits.ts';
import type { FrameSocket } from './frame-socket.ts';

/** Sends terminal output to the guest of a link without history, in order, once the link's limits have passed it. */
export class CheckedOutput {
  private readonly waiting: { header: AttachFrame; payload?: Uint8Array }[] = [];
  private isSending = false;
  /** How many more bytes the client was sent than its feed knows of, since snapshots are replaced. */
  private surplus = 0;
  private readonly socket: FrameSocket;
  private readonly limits: LinkLimits;
  private readonly onDrawn: (bytes: number) => void;

  constructor(socket: FrameSocket, limits: LinkLimits, onDrawn: (bytes: number) => void) {
    this.socket = socket;
    this.limits = limits;
    this.onDrawn = onDrawn;
  }

  send(header: AttachFrame, payload?: Uint8Array): void {
    this.waiting.push({ header, payload });
    if (!this.isSending) this.sendWaiting().catch((error) => this.socket.fail(error));
  }

  /** Takes the client's acknowledgement, and passes it on in the feed's own count of bytes. */
  drawn(bytes: number): void {
    const counted = bytes - this.surplus;
    this.surplus = Math.max(-counted, 0);
    if (counted > 0) this.onDrawn(counted);
  }

  private async sendWaiting(): Promise<void> {
    this.isSending = true;
    while (this.waiting.length > 0 && this.socket.isOpen) {
      const frames = this.waiting.splice(0);
      await this.limits.confirmTerminal();
      for (const { header, payload } of frames) {
        const isSnapshot = header.type === 'snapshot' && payload;
        const sent = isSnapshot ? await this.limits.withoutCoveredRows({ ...header, payload }) : payload;
        this.socket.send(header, sent);
        this.surplus += (sent?.length ?? 0) - (payload?.length ?? 0);
        this.drawn(0);
      }
    }
    this.isSending = false;
  }
}
