// Decides when to update the copies of an agent's transcripts. `kept-transcript.ts` says why there are copies.

import { existsSync } from 'node:fs';
import { type FileStore, isPlainId } from '@roam/agents/adapter-api/conversation-store';
import pLimit from 'p-limit';
import { KeptTranscript } from '../host/conversations/kept-transcript.ts';
import type { Clock } from '../platform/clock.ts';
import type { AgentRecord } from '../platform/database/records/agent.ts';
import type { OnError } from '../platform/log.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';

/** An agent CLI may take this long to save a turn after it has reported the turn's end. */
export const SAVE_DELAY_MS = 1500;

/** After an upgrade, every ended agent needs its first copy. They take turns. */
const inBackground = pLimit(2);

interface KeeperDeps {
  session: ManagedSession;
  sessionFolder: string;
  store: FileStore;
  clock: Clock;
  record(): AgentRecord | undefined;
  markKept(keptAt: string): void;
  onError: OnError;
}

export class TranscriptKeeper {
  /** The conversation that the agent was last seen in. */
  private current: { id: string; reportedPath: string | undefined } | undefined;
  /** What the last update was scheduled for. */
  private stage: string | undefined;
  private readonly lock = pLimit(1);
  private readonly deps: KeeperDeps;

  constructor(deps: KeeperDeps) {
    this.deps = deps;
  }

  /** Call this after any change. `endedTurn` identifies a running agent's last turn, once that has ended. */
  notice(endedTurn?: number): void {
    const { session, record, markKept } = this.deps;
    const { conversation, transcript, keptAt } = record() ?? {};
    const left = this.current;
    const id = conversation?.isStarted ? conversation.id : null;
    this.current = id ? { id, reportedPath: transcript } : undefined;
    if (left && left.id !== id) this.updateSoon(left, true);
    if (!this.current || (session.isAlive && endedTurn === undefined)) return;

    const stage = `${id} ${session.record.run} ${session.isAlive ? endedTurn : 'ended'}`;
    if (stage === this.stage || stage === keptAt) return;
    this.stage = stage;
    this.updateSoon(this.current, !session.isAlive, session.isAlive ? undefined : () => markKept(stage));
  }

  /** Updates the copy at once. No later server would do that for a session that is about to be archived. */
  async keepNow(): Promise<void> {
    const { conversation, transcript } = this.deps.record() ?? {};
    const id = conversation?.isStarted ? conversation.id : null;
    if (id && isPlainId(id) && existsSync(this.deps.sessionFolder))
      await this.lock(() => this.copyOf(id, transcript).update({ withCompanions: true }));
  }

  /** Returns the path of the conversation's transcript, after putting it back if the CLI has deleted it. */
  putBack(id: string): Promise<string | undefined> {
    return this.lock(() => this.copyOf(id).putBack());
  }

  async prepareResume(id: string): Promise<void> {
    const { sessionFolder, clock } = this.deps;
    if (isPlainId(id) && existsSync(sessionFolder))
      await this.lock(() => this.copyOf(id).prepareResume(new Date(clock.now())));
  }

  private copyOf(id: string, reportedPath = this.deps.record()?.transcript): KeptTranscript {
    const { session, sessionFolder, store } = this.deps;
    return new KeptTranscript(sessionFolder, { store, place: session.record, id, reportedPath });
  }

  /** The session's `removed` signal must not cancel this: it also fires when the session is archived. */
  private updateSoon(
    { id, reportedPath }: NonNullable<typeof this.current>,
    withCompanions: boolean,
    then?: () => void,
  ) {
    const { session, sessionFolder, clock, onError } = this.deps;
    const isWanted = () => !session.isBeingRemoved && existsSync(sessionFolder);
    const update = async () => {
      if (isWanted()) await this.copyOf(id, reportedPath).update({ withCompanions });
    };
    if (!isPlainId(id) || !isWanted()) return;
    clock.after(SAVE_DELAY_MS, () => {
      clock.unlessStopped(inBackground(() => this.lock(update))).then(then, (error) => isWanted() && onError(error));
    });
  }
}
