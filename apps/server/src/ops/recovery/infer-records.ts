// Infers the records of a session or process that has no record copy, as with those from roam 0.1.0. Most facts come
// from its running program.

import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import type { Profile } from '@roam/agents/profile/schema';
import { type Home, ISSUER_VARIABLE, SESSION_VARIABLE, TOKEN_VARIABLE } from '@roam/home/home';
import type { ProcessEntry } from '@roam/home/process-table';
import { listSegments } from '@roam/journal/files';
import { readSegmentStart } from '@roam/journal/reader';
import { JOURNAL_FOLDER } from '@roam/protocol/holder';
import { commandText } from '@roam/protocol/process-text';
import { DEFAULT_SIZE } from '@roam/protocol/terminal';
import { inheritedVariables } from '../../host/environment.ts';
import { accountEnvironment } from '../../host/login-shell.ts';
import type { RecordCopy } from '../../host/record-copy.ts';
import type { AgentRecord } from '../../platform/database/records/agent.ts';
import { encodeRecord } from '../../platform/database/records/json-tables.ts';
import { toSessionRow } from '../../platform/database/records/session.ts';
import type { ProcessRecord } from '../../platform/database/records/team.ts';
import { hashSecret } from '../../platform/secrets.ts';

const MAX_NAME_LENGTH = 60;

function readCreationTime(folder: string): string {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return new Date(stats?.birthtimeMs || stats?.mtimeMs || Date.now()).toISOString();
}

/**
 * Whether a command runs this profile's program. The first two words are checked, because a script's interpreter comes
 * before it. Only base names are compared, because a program may change its process title.
 */
function runsProfile(command: string[], { command: [program = '', ...args] }: Profile): boolean {
  const isNamed = command.slice(0, 2).some((word) => basename(word) === basename(program));
  return isNamed && args.every((word) => command.includes(word));
}

/**
 * Infers an agent's record. Only a dispatched agent has a token in its environment, so any other program returns
 * undefined.
 */
function inferAgent({ command, env }: ProcessEntry, profiles: Profile[]) {
  const token = env[TOKEN_VARIABLE];
  const profile = profiles.findLast((other) => runsProfile(command, other));
  if (!token || !profile) return undefined;
  const valueAfter = ([flag = '']: string[] = []) =>
    command.includes(flag) ? command[command.indexOf(flag) + 1] : undefined;
  const resumed = valueAfter(profile.resume_args);
  const record: AgentRecord = {
    profile: profile.name,
    ancestors: [],
    conversation: { id: resumed ?? valueAfter(profile.new_args) ?? null, isStarted: resumed !== undefined },
    tokenHash: hashSecret(token),
    resumesAtBoot: true,
  };
  // Keep the permission flags, so that a respawn does not give the agent more rights than it had.
  const mode = Object.values(profile.permission_args ?? {}).find((args) =>
    args.every((word) => command.includes(word)),
  );
  return { record, command: [...profile.command, ...(mode ?? [])] };
}

/**
 * Infers a session's rows. If its program has ended, it becomes a shell with the old history. If it has no history
 * either, this returns undefined.
 */
export function inferSession(
  home: Home,
  id: string,
  program: ProcessEntry | undefined,
  profiles: Profile[],
): RecordCopy | undefined {
  const journal = join(home.session(id), JOURNAL_FOLDER);
  const lastSegment = listSegments(journal).at(-1);
  if (!program && lastSegment === undefined) return undefined;
  const {
    run = 1,
    cols = DEFAULT_SIZE.cols,
    rows = DEFAULT_SIZE.rows,
  } = readSegmentStart(journal, lastSegment ?? 0) ?? {};

  const account = accountEnvironment();
  const agent = program && inferAgent(program, profiles);
  const command = agent?.command ?? program?.command ?? [account.SHELL, '-l'];
  const env = program?.env.PATH ? program.env : account;
  const stem = agent?.record.profile ?? (program ? basename(command[0] ?? '').replace(/\W.*/, '') : '');
  return {
    sessions: toSessionRow({
      ...{ id, name: `found-${stem || 'session'}`, command, cwd: program?.env.PWD ?? homedir(), group: null },
      ...{ env: inheritedVariables(env), run, cols, rows, createdAt: readCreationTime(home.session(id)) },
      // The exit is read from the journal later. The made-up shell is marked as stopped, so that `roam respawn --all`
      // does not start it.
      ...{ stopRequested: !program, exitCode: null, endedAt: null, pinned: false, dormant: null, archivedAt: null },
    }),
    agents: agent && { session_id: id, value: encodeRecord('agents', agent.record) },
  };
}

export function inferProcess(home: Home, id: string, { command, env }: ProcessEntry): RecordCopy {
  const record: ProcessRecord = {
    ...{ id, name: commandText({ command }).slice(0, MAX_NAME_LENGTH), command, cwd: env.PWD ?? homedir() },
    ...{ service: false, timeout: null, startedAt: readCreationTime(home.process(id)) },
    ...{ sessionId: env[SESSION_VARIABLE] ?? null, wakes: ISSUER_VARIABLE in env },
  };
  return { processes: { key: id, value: encodeRecord('processes', record) } };
}
