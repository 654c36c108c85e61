import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Machines } from '../machines/machines.ts';
import type { RemoteMachine } from '../machines/remote-machine.ts';
import type { NotificationSender } from '../notifications/sender.ts';
import type { Clock, Timer } from '../platform/clock.ts';

/** No event tells of a new webhook or push subscription, so they are looked for this often. */
const RECHECK_MS = 2000;
const GLANCE_MS = 5000;

interface MachineWatchDeps {
  machines: Machines;
  sender: NotificationSender;
  clock: Clock;
}

/** Tells each machine whether the hub sends its notifications, and whether anyone looks at its stopped agents' work. */
export class MachineWatch {
  private watchers = 0;
  private told = '';
  private recheck: Timer | undefined;
  private isGlancing = false;
  private readonly deps: MachineWatchDeps;

  constructor(deps: MachineWatchDeps) {
    this.deps = deps;
    deps.machines.on('changed', (machine) => {
      if (machine !== LOCAL_MACHINE) this.tell(machine);
      this.update();
    });
  }

  /** Returns the function to call when the dashboard closes. */
  watch(): () => void {
    this.watchers++;
    this.update();
    return () => {
      this.watchers--;
      this.update();
    };
  }

  /** For a list that is read once. */
  glance(): void {
    if (this.isGlancing) return;
    this.isGlancing = true;
    const stop = this.watch();
    this.deps.clock.after(GLANCE_MS, () => {
      this.isGlancing = false;
      stop();
    });
  }

  private get frame() {
    return { type: 'hub', notifies: this.deps.sender.hasChannel, isWatched: this.watchers > 0 } as const;
  }

  private tell(machine: RemoteMachine): void {
    machine.connection.feed?.send(this.frame);
  }

  private update(): void {
    const { machines, clock } = this.deps;
    this.recheck?.cancel();
    if (machines.all().length === 0) return;
    this.recheck = clock.after(RECHECK_MS, () => this.update());
    const state = JSON.stringify(this.frame);
    if (state !== this.told) for (const machine of machines.all()) this.tell(machine);
    this.told = state;
  }
}
