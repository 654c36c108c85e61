import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { clipped } from '@roam/agents/summary';
import { expandTilde, ISSUER_VARIABLE, PROCESS_VARIABLE, SESSION_VARIABLE } from '@roam/home/home';
import { umaskOf } from '@roam/home/umask';
import { RoamError } from '@roam/protocol/errors';
import { commandText } from '@roam/protocol/process-view';
import type { NewProcess } from '@roam/protocol/processes';
import type { Occupant } from '../../agents/session-agent.ts';
import { creatorEnvironment } from '../../host/environment.ts';
import { checkLaunch } from '../../host/holders/launch-checks.ts';
import type { ProcessRecord } from '../../platform/database/records/team.ts';
import { newId } from '../../platform/references.ts';

const NAME_LENGTH = 60;

/** Agents write for sh, whatever shell a person likes. */
const shellIn = ({ SHELL = '' }: Record<string, string>) => (/^(ba|z)sh$/.test(basename(SHELL)) ? SHELL : '/bin/sh');

/** Checks that the process could run, and gives its record and its environment. */
export async function planProcess(request: NewProcess, owner: Occupant | undefined, homeRoot: string) {
  const { shellLine, service = false, timeout = null } = request;
  if ((request.command === undefined) === (shellLine === undefined))
    throw new RoamError('bad-request', 'A process needs either a command or a shell line.', 'Give one of them.');

  const id = newId();
  const session = owner?.session.record;
  const cwd = resolve(session?.cwd ?? homedir(), expandTilde(request.cwd ?? '', homedir()));
  const {
    COLORTERM,
    [SESSION_VARIABLE]: _,
    ...inherited
  } = await creatorEnvironment({
    env: request.env ?? session?.env,
    umask: request.umask ?? (session && umaskOf(session.env)),
  });
  // It has no token, since it outlasts its owner's launches. `roam` finds the present one by the session.
  const env: Record<string, string> = {
    ...inherited,
    ...{ TERM: 'dumb', PWD: cwd, ROAM_HOME: homeRoot, [PROCESS_VARIABLE]: id },
    ...(session && { [SESSION_VARIABLE]: session.id }),
    ...(owner?.dispatched && { [ISSUER_VARIABLE]: homeRoot }),
  };
  const command = request.command ?? [shellIn(env), '-c', shellLine ?? ''];
  checkLaunch({ command, cwd, env });

  const name = request.name ?? [...clipped(commandText({ command }))].slice(0, NAME_LENGTH).join('');
  const record: ProcessRecord = {
    ...{ id, name, command, cwd, service, timeout, startedAt: new Date().toISOString() },
    ...{ sessionId: session?.id ?? null, wakes: owner?.agent !== undefined },
  };
  return { record, env };
}
