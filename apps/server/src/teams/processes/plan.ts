import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { clipped } from '@roam/agents/state/summary';
import { expandTilde, ISSUER_VARIABLE, PROCESS_VARIABLE, SESSION_VARIABLE } from '@roam/home/home';
import { readUmask } from '@roam/home/umask';
import { RoamError } from '@roam/protocol/errors';
import { commandText } from '@roam/protocol/process-text';
import type { NewProcess } from '@roam/protocol/processes';
import type { SessionAgent } from '../../agents/session-agent.ts';
import { creatorEnvironment } from '../../host/environment.ts';
import type { Host } from '../../host/host.ts';
import type { Clock } from '../../platform/clock.ts';
import type { ProcessRecord } from '../../platform/database/records/team.ts';
import { newId } from '../../platform/ids.ts';
import type { Settings } from '../../platform/settings.ts';

const MAX_DEFAULT_NAME_LENGTH = 60;

/**
 * Agents write their command lines for sh, so the user's shell is used only if it is bash or zsh. fish would misread
 * them.
 */
const shellFor = ({ SHELL = '' }: Record<string, string>) => (/^(ba|z)sh$/.test(basename(SHELL)) ? SHELL : '/bin/sh');

/** Checks that the process could start, and returns its record and its environment. */
export async function planProcess(
  { settings, host, clock }: { settings: Settings; host: Host; clock: Clock },
  request: NewProcess,
  owner: SessionAgent | undefined,
) {
  const { shellLine, service = false, timeout = null } = request;
  if ((request.command === undefined) === (shellLine === undefined))
    throw new RoamError('bad-request', 'A process needs either a command or a shell line.', 'Give one of them.');

  const id = newId();
  const homeRoot = settings.home.root;
  const session = owner?.session.record;
  const cwd = resolve(session?.cwd ?? homedir(), expandTilde(request.cwd ?? '', homedir()));
  const {
    COLORTERM,
    [SESSION_VARIABLE]: _,
    ...inherited
  } = await creatorEnvironment({
    env: request.env ?? session?.env,
    umask: request.umask ?? (session && readUmask(session.env)),
  });
  // The process gets no token, because it can outlive its owner's run. `roam` finds the current token by the session's id.
  const env: Record<string, string> = {
    ...inherited,
    ...{ TERM: 'dumb', PWD: cwd, ROAM_HOME: homeRoot, [PROCESS_VARIABLE]: id },
    ...(session && { [SESSION_VARIABLE]: session.id }),
    ...(owner?.record && { [ISSUER_VARIABLE]: homeRoot }),
  };
  const command = request.command ?? [shellFor(env), '-c', shellLine ?? ''];
  host.checkLaunch({ command, cwd, env });

  const name = request.name ?? [...clipped(commandText({ command }))].slice(0, MAX_DEFAULT_NAME_LENGTH).join('');
  const record: ProcessRecord = {
    ...{ id, name, command, cwd, service, timeout },
    startedAt: clock.nowIso(),
    sessionId: session?.id ?? null,
    wakes: owner?.profile !== undefined,
  };
  return { record, env };
}
