import { RoamError } from '@roam/protocol/errors';
import type { Drained } from '@roam/protocol/move-operations';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { ConnectedHubs } from '../../machines/connected-hubs.ts';
import type { Clock } from '../../platform/clock.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';

/** Without a hub nothing can move, so a worker waits only this long for its hub to be back. */
const HUB_AWAY_MS = 30_000;
const RECHECK_MS = 100;

interface ShutdownDeps {
  hubs: ConnectedHubs;
  sessions: SessionRegistry;
  agents: AgentRegistry;
  clock: Clock;
}

/** `roam machine drain local` on a worker of a pool. The worker has no rights on its hub, so it only says that it is going. */
export class Shutdown {
  /** What the hub has answered. It is null if the hub does not count this machine as one of its pool. */
  private answer: Drained | null | undefined;
  private isAnnounced = false;
  private readonly deps: ShutdownDeps;

  constructor(deps: ShutdownDeps) {
    this.deps = deps;
  }

  /** The hub interrupts the turns that have not ended after `withinMs`. Resolves once it has moved what it can. */
  async announce(withinMs: number): Promise<Drained> {
    const { agents, clock } = this.deps;
    const until = clock.monotonic() + withinMs;
    this.answer = undefined;
    this.isAnnounced = true;
    this.deps.hubs.announceShutdown(withinMs);
    await this.waitForHub(HUB_AWAY_MS);
    // The worker is killed when this returns, so the agents that stay get the same time to end their turns.
    const isWorking = () => agents.all().some(({ activity }) => activity?.state === 'working');
    while (this.isAnnounced && clock.monotonic() < until && isWorking()) await clock.sleep(RECHECK_MS);
    // The hub may have come back meanwhile, and be moving them.
    return this.waitForHub(0);
  }

  private async waitForHub(awayMs: number): Promise<Drained> {
    const { hubs, sessions, clock } = this.deps;
    const keptFor = (reason: string) => ({
      moved: [],
      kept: sessions.all().map(({ id, name }) => ({ id, name, reason })),
    });
    for (let seenAt = clock.monotonic(); this.answer === undefined; await clock.sleep(RECHECK_MS)) {
      if (hubs.isAnyConnected) seenAt = clock.monotonic();
      if (!this.isAnnounced) return keptFor('The drain was undone.');
      if (!hubs.isAnyConnected && (clock.monotonic() - seenAt >= awayMs || sessions.all().length === 0))
        return keptFor('The hub is unreachable.');
    }
    if (this.answer) return this.answer;
    this.takeBack();
    throw new RoamError(
      'refused',
      "Only the workers of a hub's pool can drain themselves.",
      'Drain this machine from its hub.',
    );
  }

  takeBack(): void {
    this.isAnnounced = false;
    this.deps.hubs.announceShutdown(null);
  }

  receive(answer: Drained | null): void {
    this.answer = answer;
  }
}
