// Records for a session or a process that has no copy of them, as those from 0.1.0 have not. Its program tells most.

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

const NAME_LENGTH = 60;

function madeAt(folder: string): string {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return new Date(stats?.birthtimeMs || stats?.mtimeMs || Date.now()).toISOString();
}

/** A script's interpreter comes before it, and a program may have changed its title. */
function runsProfile(command: string[], { command: [program = '', ...args] }: Profile): boolean {
  const isNamed = command.slice(0, 2).some((word) => basename(word) === basename(program));
  return isNamed && args.every((word) => command.includes(word));
}

/** Only a dispatched agent has a credential in its environment. */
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
  // A respawn must not give the agent more rights than it had.
  const mode = Object.values(profile.permission_args ?? {}).find((args) =>
    args.every((word) => command.includes(word)),
  );
  return { record, command: [...profile.command, ...(mode ?? [])] };
}

/** A session whose program has ended becomes a shell with the old history. With no history either, there is nothing to keep. */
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
      ...{ env: inheritedVariables(env), run, cols, rows, createdAt: madeAt(home.session(id)) },
      // The server reads how it ended from its journal. Nobody asked for the shell, so `respawn --all` must not start it.
      ...{ stopRequested: !program, exitCode: null, endedAt: null, pinned: false, dormant: null },
    }),
    agents: agent && { session_id: id, value: encodeRecord('agents', agent.record) },
  };
}

export function inferProcess(home: Home, id: string, { command, env }: ProcessEntry): RecordCopy {
  const record: ProcessRecord = {
    ...{ id, name: commandText({ command }).slice(0, NAME_LENGTH), command, cwd: env.PWD ?? homedir() },
    ...{ service: false, timeout: null, startedAt: madeAt(home.process(id)) },
    ...{ sessionId: env[SESSION_VARIABLE] ?? null, wakes: ISSUER_VARIABLE in env },
  };
  return { processes: { key: id, value: encodeRecord('processes', record) } };
}
