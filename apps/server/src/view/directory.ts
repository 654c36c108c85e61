import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Session } from '@roam/protocol/schemas';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import { buildSessionView, type ViewSources } from './session-view.ts';
import { currentState } from './state-facts.ts';

interface Events {
  /** The session's view differs from the last one that was emitted. */
  changed: [session: ManagedSession, view: Session];
}

type DirectoryDeps = ViewSources & { sessions: SessionRegistry; agents: AgentRegistry };

/** The views of all sessions. For each change, it builds the view once and passes it to all listeners. */
export class Directory extends EventEmitter<Events> {
  private readonly lastEmitted = new WeakMap<ManagedSession, Session>();
  private readonly deps: DirectoryDeps;

  constructor(deps: DirectoryDeps) {
    super();
    this.setMaxListeners(0);
    this.deps = deps;
    deps.sessions.on('changed', (session) => this.refresh(session));
  }

  /** The owner's view of the session as it is now. `viewFor` removes what a guest may not see. */
  view(session: ManagedSession): Session {
    return buildSessionView(this.deps, this.deps.agents.of(session));
  }

  private refresh(session: ManagedSession): void {
    const { agents, unread } = this.deps;
    const agent = agents.of(session);
    unread.update(agent, currentState(this.deps, agent));
    const view = this.view(session);
    if (isDeepStrictEqual(view, this.lastEmitted.get(session))) return;
    this.lastEmitted.set(session, view);
    this.emit('changed', session, view);
  }
}
