import { basename, dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { PROCESS_VARIABLE, SESSION_VARIABLE, TOOLS_VARIABLE } from './home.ts';
import { platform } from './platform/current.ts';
import type { SystemProcess } from './platform/interface.ts';

export interface ProcessEntry extends SystemProcess {
  /** The background process, or else the session, that it was started in. */
  tree: string | undefined;
  /** The ROAM_HOME that it had at launch. */
  home: string | undefined;
  /** It is `roam mcp`. */
  servesTools: boolean;
}

/** Its environment says where a process belongs. If that is hidden, the marking folder does: HOME/sessions/ID. */
export function toEntry(found: SystemProcess): ProcessEntry {
  const { env, markedBy } = found;
  const tree = env[PROCESS_VARIABLE] ?? env[SESSION_VARIABLE];
  const servesTools = TOOLS_VARIABLE in env;
  return tree === undefined && markedBy
    ? { ...found, tree: basename(markedBy), home: dirname(dirname(markedBy)), servesTools }
    : { ...found, tree, home: env.ROAM_HOME, servesTools };
}

let nextReading: Promise<ProcessEntry[]> | undefined;

/** Every living process. Callers that ask at the same moment share one reading. */
export function readProcessTable(): Promise<ProcessEntry[]> {
  nextReading ??= setImmediate().then(async () => {
    nextReading = undefined;
    return (await platform.processes()).map(toEntry);
  });
  return nextReading;
}
