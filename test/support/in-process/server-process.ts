import { createServices } from '../../../apps/server/src/create-services.ts';
import { Clock } from '../../../apps/server/src/platform/clock.ts';
import type { Settings } from '../../../apps/server/src/platform/settings.ts';
import type { TestDatabase } from './database.ts';
import type { Machine } from './machine.ts';

/** One life of the server's real services on a fake machine, from its start until it stops or crashes. */
export class ServerProcess {
  readonly clock: Clock;
  readonly services: ReturnType<typeof createServices>;
  /** The warnings and errors that it has logged. */
  readonly log = [];
  hasCrashed = false;
  hasStopped = false;
  /** It crashes just before it would do one more thing than this. */
  actionsUntilCrash = Number.POSITIVE_INFINITY;
  private readonly endListeners: (() => void)[] = [];
  private readonly machine: Machine;

  constructor(machine: Machine, database: TestDatabase, settings: Settings) {
    this.machine = machine;
    this.clock = new Clock(machine.clock.source);
    const logAt = (level: string) => (fields, message: string) => {
      if (this.hasCrashed) return;
      this.log.push({ level, message, ...fields });
      if (level === 'error') machine.faults.push(`The server logged "${message}": ${fields.err?.stack}`);
    };
    this.services = createServices({
      ...machine.fakesFor(this),
      settings,
      clock: this.clock,
      database: database.open(() => this.mayAct('write')),
      log: { info() {}, warn: logAt('warn'), error: logAt('error') },
      baseUrl: () => 'http://localhost:7626',
      inBundle: (name) => name,
    } as never);
  }

  /** Resolves once the server would listen, or has crashed. */
  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.onEnd(resolve);
      this.services
        .recover()
        .then(() => this.hasCrashed || this.services.start())
        .then(() => resolve(), reject);
    });
  }

  /** The fakes call this before anything that changes the world outside the server. */
  mayAct(action: 'write' | 'type' | 'launch' | 'kill' | 'delete' | 'send'): boolean {
    if (this.hasStopped) this.machine.faults.push(new Error(`A server that had stopped tried to ${action}.`).stack);
    else if (this.actionsUntilCrash-- === 0) this.crash();
    return !this.hasCrashed && !this.hasStopped;
  }

  onEnd(listener: () => void): void {
    this.endListeners.push(listener);
  }

  stop(): void {
    this.services.stop();
    this.hasStopped = true;
    for (const listener of this.endListeners.splice(0)) listener();
  }

  /** As after SIGKILL. Code that is under way runs on for a moment, but nothing that it does has any effect. */
  crash(): void {
    this.hasCrashed = true;
    this.clock.stop();
    for (const listener of this.endListeners.splice(0)) listener();
  }
}
