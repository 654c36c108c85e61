import type { HolderNotice } from '@roam/protocol/holder';
import { SOCKET_CHECK_MS } from '../host/holders/connect.ts';
import type { Holder } from '../host/holders/holder.ts';
import type { Host } from '../host/host.ts';
import type { Clock } from '../platform/clock.ts';
import type { OnError } from '../platform/log.ts';

const RECONNECT_MS = 50;

/** What the connection tells its session. */
interface ConnectionListener {
  /** The holder has greeted. `run` may be later than the session's record says. */
  onConnected(): void;
  /** The holder runs, but its socket is lost. */
  onUnreachable(): void;
  /** Gets every notice, the holder's greeting included. */
  onNotice(notice: HolderNotice, payload: Uint8Array): void;
  /** There is no holder any more. */
  onGone(): void;
  onError: OnError;
}

/** The server's connection to the holder of one run of a session. It reconnects by itself until it is closed. */
export class HolderConnection {
  /** Set from the holder's greeting until the connection drops. */
  holder: Holder | undefined;
  /** The program's pid. It is forgotten when the connection drops, because the system may then reuse the number. */
  pid: number | undefined;
  /** The holder runs, but has lost its socket and cannot make another. */
  isUnreachable = false;

  private link: Holder | undefined;
  private isClosed = false;
  private readonly sessionId: string;
  private readonly listener: ConnectionListener;
  private readonly deps: { host: Host; clock: Clock };

  constructor(sessionId: string, listener: ConnectionListener, deps: { host: Host; clock: Clock }) {
    this.sessionId = sessionId;
    this.listener = listener;
    this.deps = deps;
  }

  /** Resolves after the first try. The holder's greeting may still be on its way. */
  async open(): Promise<void> {
    const found = await this.deps.host.connect(this.sessionId, {
      onNotice: (notice, payload) => this.receive(notice, payload),
      onClose: () => {
        this.holder = undefined;
        this.pid = undefined;
        this.reopenAfter(RECONNECT_MS);
      },
    });
    if (found && !('programPid' in found)) {
      this.link = found;
      if (this.isClosed) found.close();
    } else if (this.isClosed) {
      return;
    } else if (found) {
      this.pid = found.programPid;
      this.isUnreachable = true;
      this.listener.onUnreachable();
      this.reopenAfter(SOCKET_CHECK_MS);
    } else {
      this.listener.onGone();
    }
  }

  /** Stops following the holder. The link stays open, since replies to earlier requests may still arrive on it. */
  finish(): void {
    this.isClosed = true;
    this.holder = undefined;
    this.pid = undefined;
    this.isUnreachable = false;
  }

  close(): void {
    this.finish();
    this.link?.close();
  }

  private reopenAfter(delayMs: number): void {
    if (this.isClosed) return;
    this.deps.clock.after(delayMs, () => {
      if (!this.isClosed) this.open().catch(this.listener.onError);
    });
  }

  private receive(notice: HolderNotice, payload: Uint8Array): void {
    if (this.isClosed) return;
    this.listener.onNotice(notice, payload);
    if (notice.type !== 'hello' || this.isClosed) return;
    this.holder = this.link;
    this.pid = notice.pid;
    this.isUnreachable = false;
    this.listener.onConnected();
  }
}
