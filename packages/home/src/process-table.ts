// Lists the system's processes, each with the roam session or background process that it belongs to.

import { basename, dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { PROCESS_VARIABLE, SESSION_VARIABLE, TOOLS_VARIABLE } from './home.ts';
import { platform } from './platform/current.ts';
import type { SystemProcess } from './platform/interface.ts';

export interface ProcessEntry extends SystemProcess {
  /** The id of the background process, or else of the session, that this process was started in. */
  tree: string | undefined;
  /** The ROAM_HOME that the process started with. */
  home: string | undefined;
  /** Whether the process is `roam mcp`. */
  isMcpServer: boolean;
}

/**
 * Finds where a process belongs from its environment. If the environment is hidden, uses the marker folder instead,
 * which is ROAM_HOME/sessions/ID.
 */
export function toProcessEntry(found: SystemProcess): ProcessEntry {
  const { env, markerFolder } = found;
  const tree = env[PROCESS_VARIABLE] ?? env[SESSION_VARIABLE];
  const isMcpServer = TOOLS_VARIABLE in env;
  return tree === undefined && markerFolder
    ? { ...found, tree: basename(markerFolder), home: dirname(dirname(markerFolder)), isMcpServer }
    : { ...found, tree, home: env.ROAM_HOME, isMcpServer };
}

let pendingRead: Promise<ProcessEntry[]> | undefined;

/** Lists every live process. Calls made in the same turn of the event loop share one read of the table. */
export function readProcessTable(): Promise<ProcessEntry[]> {
  pendingRead ??= setImmediate().then(async () => {
    pendingRead = undefined;
    return (await platform.processes()).map(toProcessEntry);
  });
  return pendingRead;
}
