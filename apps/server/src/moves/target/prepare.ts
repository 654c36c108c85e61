// Unpacks a package, and gets everything ready for the agent. It lists nothing, and starts nothing.

import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { lastingCommand } from '@roam/agents/command-line';
import type { MovePlan } from '@roam/protocol/move-steps';
import { describeIssues } from '@roam/protocol/schemas';
import { withProfileVariables } from '../../agents/agent-launch.ts';
import { findBlockingFile } from '../../code/checkpoints/disk.ts';
import { toRaw } from '../../code/worktrees/trash/files.ts';
import type { Worktree } from '../../code/worktrees/worktree.ts';
import { openStore } from '../../history/conversation/store.ts';
import { creatorEnvironment } from '../../host/environment.ts';
import { withoutGitLocation } from '../../host/git/git.ts';
import type { Host } from '../../host/host.ts';
import { isTransient } from '../../host/transient-files.ts';
import type { RepoRecord } from '../../platform/database/records/code.ts';
import type { ArrivalRecord, Interruption } from '../../platform/database/records/move.ts';
import type { SessionRecord } from '../../platform/database/records/session.ts';
import { badPackageError } from '../errors.ts';
import { placeConversations } from '../package/conversations.ts';
import { type Manifest, manifestSchema, PARTS } from '../package/manifest.ts';
import { type Rows, readRows } from '../package/rows.ts';
import { unpack } from '../package/tar.ts';
import { adoptAgent, inNewWorktree, type Places, relocateRows } from './adopt-rows.ts';
import { type CheckDeps, refuseDuplicate } from './check.ts';
import { type UnpackWorkDeps, unpackWork } from './unpack-work.ts';

export interface PrepareDeps extends UnpackWorkDeps, CheckDeps {
  host: Host;
}

interface PrepareRequest {
  plan: MovePlan;
  repo: RepoRecord;
  /** The package, and a folder to unpack it in that does not exist yet. */
  file: string;
  folder: string;
  hubDeviceId: string | undefined;
  signal: AbortSignal;
  beforeAdvance(advanced: ArrivalRecord['advanced']): void;
}

export interface Prepared {
  record: SessionRecord;
  rows: Rows;
  worktree: Worktree;
  /** The session's folder, which is not in its place yet. */
  sessionFolder: string;
  interruption: Interruption;
  oldFolder: string;
  notes: string[];
  /** What the agent must be told, because its conversation says otherwise. */
  branchNote: string | undefined;
}

async function readPackageManifest(folder: string): Promise<Manifest> {
  const { data, error } = manifestSchema.safeParse(JSON.parse(await readFile(join(folder, PARTS.manifest), 'utf8')));
  if (!data) throw badPackageError(describeIssues(error.issues));
  return data;
}

/** The same folder within the new worktree. Through a link, it could be anywhere. */
async function makeWorkingFolder(
  worktree: Worktree,
  wanted: string | undefined,
  env: SessionRecord['env'],
): Promise<string> {
  const inside = wanted?.slice(worktree.path.length + 1);
  if (!wanted || !inside || (await findBlockingFile(worktree.git(env), toRaw(`${inside}/.`)))) return worktree.path;
  await mkdir(wanted, { recursive: true });
  return wanted;
}

/** `renames` has the old and the new path of each transcript. */
async function prepareSessionFolder(folder: string, renames: [from: string, to: string][]): Promise<void> {
  await mkdir(folder, { recursive: true });
  // These would say what to run, and with which token.
  for (const name of await readdir(folder))
    if (isTransient(name, true)) await rm(join(folder, name), { recursive: true });
  const store = openStore(folder);
  try {
    store?.write(() => {
      for (const [from, to] of renames) store.renameTranscript(from, to);
    });
  } finally {
    store?.close();
  }
}

export async function prepareArrival(deps: PrepareDeps, request: PrepareRequest): Promise<Prepared> {
  const { settings, host } = deps;
  const { plan, repo, file, folder, hubDeviceId, signal, beforeAdvance } = request;
  const { sessionId: id } = plan;
  await mkdir(folder, { mode: 0o700 });
  await unpack(file, folder, PARTS.files, signal);
  await rm(file);
  const { session, args, paths, interruption, work, notes } = await readPackageManifest(folder);
  const packed = await readRows(join(folder, PARTS.rows), id);
  const profile = settings.profile(plan.agent);
  const agent = adoptAgent(packed, { profile: profile.name, definition: settings.config.agents[profile.name] });
  refuseDuplicate(deps, id, agent.conversation.id);

  const isInline = !settings.config.full_screen;
  const fromProfile = { ...(isInline && profile.inline_env), ...profile.env };
  const env = withoutGitLocation(withProfileVariables(await creatorEnvironment({}), fromProfile));
  const { worktree, branchNote, ...unpacked } = await unpackWork(deps, {
    sessionId: id,
    repo,
    work,
    folder,
    env,
    beforeAdvance,
  });
  const places: Places = {
    from: paths,
    to: { root: worktree.path, gitDir: repo.gitDir, session: settings.home.session(id) },
  };
  const relocate = (word: string) => inNewWorktree(word, places) ?? word;
  const cwd = await makeWorkingFolder(worktree, inNewWorktree(paths.cwd, places), env);
  const command = lastingCommand(profile, { args: args.map(relocate), isInline });
  const record: SessionRecord = { ...session, id, command, cwd, env, archivedAt: null };
  host.checkLaunch(record);

  signal.throwIfAborted();
  const transcripts = await placeConversations(
    { ...record, profile, record: agent, store: findAdapter(profile)?.conversations },
    folder,
  );
  const renames = [...transcripts].map(([name, path]): [string, string] => [join(paths.store ?? '', name), path]);
  const transcript = new Map(renames).get(packed.agents[0]?.transcript ?? '');
  const sessionFolder = join(folder, PARTS.session);
  await prepareSessionFolder(sessionFolder, renames);

  const processes = interruption.processes.map((process) => ({
    ...process,
    command: process.command.map((word) => word.replaceAll(paths.root, () => worktree.path)),
    cwd: relocate(process.cwd),
  }));
  return {
    ...{ record, worktree, sessionFolder, branchNote, oldFolder: paths.cwd },
    rows: relocateRows({ ...packed, agents: [{ ...agent, transcript }] }, places, hubDeviceId),
    interruption: { ...interruption, processes },
    notes: [...notes, ...unpacked.notes],
  };
}
