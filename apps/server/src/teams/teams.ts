import { EventEmitter } from 'node:events';
import { RoamError } from '@roam/protocol/errors';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import { firstFree } from '../platform/ids.ts';
import type { Settings } from '../platform/settings.ts';
import { ownerOnlyError } from '../sessions/actor.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';

interface TeamsDeps {
  sessions: SessionRegistry;
  agents: AgentRegistry;
  settings: Settings;
}

interface Events {
  /** An agent could not start another because of a limit under [teams]. The text is for the owner. */
  'limit-reached': [session: ManagedSession, text: string];
}

/** A team is the agents of one group. This class knows who each agent's coordinator is, and how far a team may grow. */
export class Teams extends EventEmitter<Events> {
  /** For each group, the agents that a person dispatched to lead it, oldest first. */
  private readonly leaders = new Map<string | null, SessionAgent[]>();
  private readonly limitWarnings = new WeakMap<SessionAgent, string>();
  private readonly deps: TeamsDeps;

  constructor(deps: TeamsDeps) {
    super();
    this.deps = deps;
    const { agents } = deps;
    const isLeader = ({ record }: SessionAgent) => record?.isCoordinator && record.ancestors.length === 0;
    agents.onEach((agent) => {
      const { group } = agent.session.record;
      if (isLeader(agent) && !agent.session.isArchived)
        this.leaders.set(group, [...(this.leaders.get(group) ?? []), agent]);
    });
    agents.on('unlisted', (agent) => {
      const { group } = agent.session.record;
      const others = this.leaders.get(group)?.filter((leader) => leader !== agent) ?? [];
      if (others.length > 0) this.leaders.set(group, others);
      else this.leaders.delete(group);
    });
  }

  /** An agent's coordinator is the agent that started it. If a person started it, it is the newest leader of its group. */
  coordinatorOf({ session, record }: SessionAgent): SessionAgent | undefined {
    if (!record) return undefined;
    const [parentId] = record.ancestors;
    if (parentId) return this.deps.agents.get(parentId);
    return record.isCoordinator ? undefined : this.leaders.get(session.record.group)?.at(-1);
  }

  /** Says which limit refused this agent's last dispatch, if one did. */
  limitWarning(agent: SessionAgent): string | undefined {
    return this.limitWarnings.get(agent);
  }

  /** A group whose sessions are all archived still exists, so that no other team gets its name and its tickets. */
  groupExists(group: string): boolean {
    return this.deps.sessions.hasGroup(group);
  }

  freeGroupName(wanted: string): string {
    return firstFree(wanted, (name) => this.groupExists(name));
  }

  /** Returns the session's group. A session without one gets a new group, so that it and its members can message each other. */
  ensureGroup(session: ManagedSession, wanted?: string): string {
    const group = session.record.group ?? wanted ?? this.freeGroupName(session.name);
    if (group !== session.record.group) session.update({ group });
    return group;
  }

  /** Throws unless `parent` may start one more agent, in the group that it asks for. */
  checkMayDispatch(parent: SessionAgent, wantedGroup: string | undefined): void {
    const { group } = parent.session.record;
    parent.session.refuseIfFrozen();
    if (wantedGroup !== undefined && wantedGroup !== group && (group !== null || this.groupExists(wantedGroup)))
      throw ownerOnlyError('Dispatch into another group');

    const limit = this.exceededLimit(parent);
    if (!limit) {
      if (this.limitWarnings.delete(parent)) parent.session.markChanged();
      return;
    }
    const text = `"${parent.session.name}" could not start an agent: ${limit} under [teams].`;
    if (this.limitWarnings.get(parent) !== text) {
      this.limitWarnings.set(parent, text);
      this.emit('limit-reached', parent.session, text);
    }
    throw new RoamError('limit-reached', text, 'The owner has been told. Work with the members that you already have.');
  }

  private exceededLimit(parent: SessionAgent): string | undefined {
    const { agents, settings } = this.deps;
    const { max_members: maxMembers, max_depth: maxDepth } = settings.config.teams;
    if ((parent.record?.ancestors.length ?? 0) >= maxDepth)
      return `the new agent would be more than ${maxDepth} deep in its team. The limit is \`max_depth\``;

    const { group } = parent.session.record;
    const startedByAgents = agents
      .all()
      .filter(({ session, record }) => session.record.group === group && record?.ancestors[0]);
    if (group !== null && startedByAgents.length >= maxMembers)
      return `agents have already started ${maxMembers} members of its team. The limit is \`max_members\``;
    return undefined;
  }
}
