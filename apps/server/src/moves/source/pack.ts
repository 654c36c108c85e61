// Writes the package of an agent that is stopped and frozen.

import { mkdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import { type FinishDeps, finishRecords } from '../../actions/archive.ts';
import { withConversation } from '../../agents/agent-launch.ts';
import { timeZoneOf } from '../../agents/scheduling/schedules.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import { type CheckoutDeps, findCheckout } from '../../code/turns/checkouts.ts';
import { toRaw } from '../../code/worktrees/trash/files.ts';
import { conversationIdsOf, type StoredAgent } from '../../host/conversations/conversation-files.ts';
import { storeFolderOf } from '../../host/conversations/transcript-files.ts';
import { isTransient } from '../../host/transient-files.ts';
import type { Database } from '../../platform/database/database.ts';
import type { AgentRecord, NewMessage } from '../../platform/database/records/agent.ts';
import type { Interruption } from '../../platform/database/records/move.ts';
import { realFolder } from '../../platform/folders.ts';
import { toPackage } from '../device-ids.ts';
import { packConversations } from '../package/conversations.ts';
import { manifestSchema, PARTS } from '../package/manifest.ts';
import { type Changes, writeRows } from '../package/rows.ts';
import { type Entry, filesUnder, writePackage } from '../package/tar.ts';
import { packWork } from './pack-work.ts';
import { ownArguments } from './plan.ts';

export interface PackDeps extends FinishDeps, CheckoutDeps {
  database: Database;
}

interface PackRequest {
  /** An empty folder for the package and its parts. */
  folder: string;
  interruption: Interruption;
  commonCommits: string[];
  hubDeviceId: string | undefined;
  signal: AbortSignal;
}

export const packageIn = (folder: string) => join(folder, 'package.tar.gz');

/** The agent as its next launch would find it, with every transcript that its CLI may have deleted put back. */
async function describeAgent(agent: SessionAgent): Promise<StoredAgent> {
  const conversation = await agent.conversationToResume();
  const stored = agent.record as AgentRecord;
  const profile = agent.dispatchedProfile as Profile;
  // A definition can hold keys in its `env`, and the target uses its own.
  const record = {
    ...stored,
    ...withConversation(stored, conversation),
    switchedTo: undefined,
    definition: undefined,
    tokenHash: undefined,
  };
  const described = { ...agent.session.record, profile, record, store: findAdapter(profile)?.conversations };
  for (const id of conversationIdsOf(described)) await agent.transcriptKeeper?.prepareResume(id);
  return described;
}

function changesFor({ record }: StoredAgent, hubDeviceId: string | undefined): Changes {
  const withSender = <Message extends NewMessage>(message: Message) => ({
    ...message,
    deviceId: toPackage(message.deviceId, hubDeviceId),
  });
  return {
    agents: () => record,
    messages: withSender,
    // The target may be in another time zone.
    schedules: (schedule) => ({
      ...schedule,
      timeZone: timeZoneOf(schedule) ?? undefined,
      letter: withSender(schedule.letter),
    }),
  };
}

/** Returns the package's size, and the checkpoint that is in it. */
export async function packAgent(deps: PackDeps, agent: SessionAgent, request: PackRequest) {
  const { folder, interruption, commonCommits, hubDeviceId, signal } = request;
  const { session } = agent;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await finishRecords(deps, session);
  const checkout = await findCheckout(deps, agent);
  const { work, entries: workEntries, notes } = await packWork(checkout, session, commonCommits, folder);
  const stored = await describeAgent(agent);
  const paths = {
    root: checkout.git.folder,
    cwd: realFolder(session.record.cwd),
    session: deps.settings.home.session(session.id),
    store: stored.store?.type === 'files' ? storeFolderOf(stored.store, stored) : undefined,
  };
  // The schema leaves out all other fields, such as the session's environment.
  const manifest = manifestSchema.parse({
    version: 1,
    session: session.record,
    args: ownArguments(agent),
    paths,
    interruption,
    work,
    notes,
  });
  await writeFile(join(folder, PARTS.manifest), JSON.stringify(manifest));
  await writeRows(deps.database, session.id, changesFor(stored, hubDeviceId), join(folder, PARTS.rows));

  async function* entries(): AsyncGenerator<Entry> {
    for (const name of [PARTS.manifest, PARTS.rows]) yield { name, path: toRaw(join(folder, name)) };
    yield* workEntries;
    yield* packConversations(stored, folder);
    yield* filesUnder(
      { name: PARTS.session, path: toRaw(paths.session) },
      (path, isFile) => !isTransient(path, isFile),
    );
  }
  // The stored conversation is changed in place, so nothing may write to it while it is copied.
  await deps.conversations.whileUnchanged(agent, () => writePackage(packageIn(folder), entries(), signal));
  return { size: (await stat(packageIn(folder))).size, checkpoint: work.checkpoint };
}
