import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Capacity } from '../../machines/capacity.ts';
import { printable } from '../../machines/checks.ts';
import type { Machines, Target } from '../../machines/machines.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import type { Clock } from '../../platform/clock.ts';
import { type Candidate, chooseMachine, explainNoRoom } from './choose-machine.ts';

/** A machine's login shell or agent CLI may hang while it is asked about a sign-in. */
const STATUS_TIMEOUT_MS = 10_000;

export type Offer = Candidate & { target: Target };

interface PlacementDeps {
  machines: Machines;
  capacity: Capacity;
  clock: Clock;
}

/** Asks the machines how much room they have. */
export class Placement {
  /** For each machine, the step at which each agent that was placed there was confirmed. Until then that is infinite. */
  private readonly reservations = new Map<Target, Set<{ confirmedAt: number }>>();
  /** Counts surveys and confirmations, to put them in order. */
  private steps = 0;
  private readonly deps: PlacementDeps;

  constructor(deps: PlacementDeps) {
    this.deps = deps;
  }

  /** What each machine says about starting an agent of this profile. Pass the result to `take`. */
  async survey(agent: string, isWanted: (target: Target) => boolean = () => true): Promise<Survey> {
    const askedAt = ++this.steps;
    const targets: Target[] = [LOCAL_MACHINE, ...this.deps.machines.all()];
    const offers = targets
      .filter(isWanted)
      .map((target) => (target === LOCAL_MACHINE ? this.offerHere(agent) : offerOf(target, agent)));
    return { askedAt, offers: await Promise.all(offers) };
  }

  /**
   * Chooses the machine with the most room, and counts one more agent there. Call `release` once that machine has
   * answered. Without a `target`, `reason` says why each machine has none.
   */
  take({ askedAt, offers }: Survey): { target: Target; release(): void } | { target?: undefined; reason: string } {
    const current = offers.map((offer) => {
      // An agent that arrived after the machine was asked is not in its answer.
      const unseen = [...(this.reservations.get(offer.target) ?? [])].filter(
        ({ confirmedAt }) => confirmedAt > askedAt,
      );
      return { ...offer, load: offer.load && { ...offer.load, working: offer.load.working + unseen.length } };
    });
    const target = chooseMachine(current)?.target;
    if (!target) return { reason: explainNoRoom(current) };
    const reservation = { confirmedAt: Number.POSITIVE_INFINITY };
    const all = (this.reservations.get(target) ?? new Set()).add(reservation);
    this.reservations.set(target, all);
    const release = () => {
      reservation.confirmedAt = ++this.steps;
      this.deps.clock.after(2 * STATUS_TIMEOUT_MS, () => all.delete(reservation));
    };
    return { target, release };
  }

  private async offerHere(agent: string): Promise<Offer> {
    const { capacity, machines } = this.deps;
    const obstacle = machines.isLocalDraining ? 'it is drained' : await capacity.obstacleFor(agent);
    return { target: LOCAL_MACHINE, name: LOCAL_MACHINE, load: capacity.load(), obstacle };
  }
}

export interface Survey {
  askedAt: number;
  offers: Offer[];
}

async function offerOf(machine: RemoteMachine, agent: string): Promise<Offer> {
  const offer = { target: machine, name: machine.name, load: undefined };
  if (!machine.isReachable) return { ...offer, obstacle: 'it is unreachable' };
  if (machine.isDraining) return { ...offer, obstacle: 'it is drained' };
  if (!machine.knowsHubs) return { ...offer, obstacle: `it runs roam ${machine.record.version}` };
  const asked = machine.call('GET /hub/status', { query: { agent }, signal: AbortSignal.timeout(STATUS_TIMEOUT_MS) });
  const status = await machine.whileResponsive(asked.catch(() => undefined));
  return { ...offer, load: status?.load, obstacle: status?.obstacle ? printable(status.obstacle) : undefined };
}
