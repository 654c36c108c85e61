import { RoamError } from '@roam/protocol/errors';
import { ownersAlone } from '../access/authority.ts';
import type { Occupants } from '../agents/agent-registry.ts';
import type { Occupant } from '../agents/session-agent.ts';
import { firstFree } from '../platform/references.ts';
import type { Settings } from '../platform/settings.ts';
import type { Supervised } from '../sessions/managed-session.ts';
import type { Sessions } from '../sessions/session-registry.ts';

interface TeamParts {
  sessions: Sessions;
  occupants: Occupants;
  settings: Settings;
  /** Gets a limit that an agent has run into, for the owner. */
  onLimit(session: Supervised, text: string): void;
}

/** Who is in which team, under whom, and how far a team may grow. */
export class Teams {
  /** The last limit that each has run into. */
  private readonly limits = new WeakMap<Occupant, string>();
  private readonly coordinators = new Set<Occupant>();
  private readonly parts: TeamParts;

  constructor(parts: TeamParts) {
    const { sessions, occupants } = parts;
    this.parts = parts;
    sessions.onEach(({ id }) => {
      const occupant = occupants.find(id);
      if (!occupant.record?.isCoordinator || occupant.record.ancestors.length > 0) return;
      this.coordinators.add(occupant);
      occupant.session.on('removed', () => this.coordinators.delete(occupant));
    });
    sessions.extend({
      describe: ({ id, warnings }) => {
        const occupant = occupants.get(id);
        const limit = occupant && this.limits.get(occupant);
        const coordinator = (occupant && this.coordinatorOf(occupant)?.session.id) ?? null;
        return { coordinator, warnings: limit ? [...warnings, limit] : warnings };
      },
    });
  }

  /** The agent that started it; or else, if a person did, the latest that was dispatched to lead its group. */
  coordinatorOf({ session, record }: Occupant): Occupant | undefined {
    if (!record) return undefined;
    const [starter] = record.ancestors;
    if (starter || record.isCoordinator) return this.parts.occupants.get(starter ?? '');
    return [...this.coordinators].findLast((other) => other.session.record.group === session.record.group);
  }

  exists(group: string): boolean {
    return this.parts.sessions.all().some(({ record }) => record.group === group);
  }

  freeName(stem: string): string {
    return firstFree(stem, (name) => this.exists(name));
  }

  /** An agent that has no group founds one, so that it and its members can write to each other. */
  groupOf(session: Supervised, wanted?: string): string {
    const group = session.record.group ?? wanted ?? this.freeName(session.name);
    if (group !== session.record.group) session.update({ group });
    return group;
  }

  /** Throws unless this agent may start one more, in the group that it names. */
  checkRoom(parent: Occupant, wanted: string | undefined): void {
    const { occupants, settings, onLimit } = this.parts;
    const { group } = parent.session.record;
    if (wanted !== undefined && wanted !== group && (group !== null || this.exists(wanted)))
      throw ownersAlone('Dispatch into another group');

    const { max_members: most, max_depth: deepest } = settings.config.teams;
    const members = occupants
      .all()
      .filter(({ session, record }) => session.record.group === group && record?.ancestors[0]);
    const limit =
      (parent.record?.ancestors.length ?? 0) >= deepest
        ? `it would be more than ${deepest} deep in its team, which is \`max_depth\``
        : group !== null &&
          members.length >= most &&
          `agents have started ${most} in its team, which is \`max_members\``;
    const text = limit ? `"${parent.session.name}" could not start an agent: ${limit} under [teams].` : undefined;
    if (text === undefined) return void this.limits.delete(parent);
    if (this.limits.get(parent) !== text) {
      this.limits.set(parent, text);
      onLimit(parent.session, text);
    }
    throw new RoamError('limit-reached', text, 'The owner has been told. Use the members that there are.');
  }
}
