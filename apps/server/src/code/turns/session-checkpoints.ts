import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { RoamError } from '@roam/protocol/errors';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import type { CheckpointsRecord, SavedCheckpoint } from '../../platform/database/records/turn.ts';
import { type PerSessionTable, perSessionTable } from '../../platform/database/tables.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { type Checkpoint, captureCheckpoint, deleteCheckpoints } from '../checkpoints/capture.ts';
import type { SessionWorkdirs } from '../worktrees/session-workdirs.ts';
import { type Checkout, type CheckoutDeps, findCheckout, gitInRepository, savedIn } from './checkouts.ts';

/** If nothing has changed, a second look within this time is the same look. So reloading a page shows the same changes. */
const SAME_LOOK_MS = 10 * 60_000;

interface SessionCheckpointsDeps extends CheckoutDeps {
  database: Database;
  workdirs: SessionWorkdirs;
  clock: Clock;
}

export interface Taken extends Checkpoint {
  checkout: Checkout;
  saved: SavedCheckpoint;
}

/** Takes sessions' checkpoints, and remembers those that belong to no one turn. */
export class SessionCheckpoints {
  private readonly table: PerSessionTable<CheckpointsRecord>;
  /** The sessions that are being removed, and must get no new ref. */
  private readonly closed = new WeakSet<ManagedSession>();
  private readonly deps: SessionCheckpointsDeps;

  constructor(deps: SessionCheckpointsDeps) {
    this.deps = deps;
    this.table = perSessionTable(deps.database, 'checkpoints');
  }

  of(session: ManagedSession): CheckpointsRecord {
    return this.table.get(session.id) ?? { gitDirs: [] };
  }

  update(session: ManagedSession, change: Partial<CheckpointsRecord>): void {
    const record = this.of(session);
    if (!isDeepStrictEqual(record, { ...record, ...change })) this.table.set(session.id, { ...record, ...change });
  }

  /** Takes a checkpoint of the agent's checkout as it is now. */
  async take(agent: SessionAgent): Promise<Taken> {
    const { session } = agent;
    if (!this.deps.settings.config.checkpoints)
      throw new RoamError('refused', 'Checkpoints are turned off.', 'Remove `checkpoints = false` from config.toml.');
    const checkout = await findCheckout(this.deps, agent);
    const checkStays = () => {
      session.removed.throwIfAborted();
      if (this.closed.has(session) || checkout.worktree?.isBusy || checkout.worktree?.isForgotten)
        throw new RoamError('not-ready', 'The worktree was being removed.', 'Try again in a moment.');
    };
    checkStays();
    // The repository is stored first, so that no ref is ever left behind.
    this.update(session, { gitDirs: [...new Set([...this.of(session).gitDirs, checkout.gitDir])] });
    const checkpoint = await captureCheckpoint(checkout.git, session.id);
    checkStays();
    return { ...checkpoint, checkout, saved: savedIn(checkout, checkpoint.id) };
  }

  /** Records that a person looks at the session's changes now, and returns their look before that. */
  async look(agent: SessionAgent): Promise<CheckpointsRecord['earlierLook']> {
    const { id: checkpoint } = await this.take(agent);
    const time = this.deps.clock.now();
    const { lastLook, earlierLook } = this.of(agent.session);
    const isSameLook = lastLook?.checkpoint === checkpoint && time - lastLook.time < SAME_LOOK_MS;
    const before = isSameLook ? earlierLook : lastLook;
    this.update(agent.session, { lastLook: { checkpoint, time }, earlierLook: before });
    return before;
  }

  /** Call this when the session is removed for good. */
  async deleteAll(session: ManagedSession): Promise<void> {
    this.closed.add(session);
    // A fork and an archive take checkpoints too, in the repository that the session was dispatched in.
    const gitDirs = new Set([...this.of(session).gitDirs, this.deps.workdirs.gitDirOf(session) ?? []].flat());
    try {
      for (const gitDir of gitDirs)
        if (existsSync(gitDir)) await deleteCheckpoints(gitInRepository(session, gitDir), session.id);
    } catch (error) {
      this.closed.delete(session);
      throw error;
    }
  }
}
