// ROAM_HOME, the folder that holds one server's state, and the environment variables that roam sets for its programs.

import { chmodSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { errorMessage, RoamError } from '@roam/protocol/errors';

export const SERVER_SOCKET = 'server.sock';
export const KEEPER_SOCKET = 'keeper.sock';
export const LAUNCHER_SOCKET = 'launcher.sock';

/** Holds the id of the session that a process runs in. */
export const SESSION_VARIABLE = 'ROAM_SESSION';

/**
 * Holds the id of the background process that a process belongs to. Such a process is not part of its session's process
 * tree.
 */
export const PROCESS_VARIABLE = 'ROAM_PROCESS';

/**
 * Set for `roam mcp`. An agent keeps that process running all the time, so it does not count as work that the agent
 * started.
 */
export const TOOLS_VARIABLE = 'ROAM_TOOLS';

/** Holds the credential of the agent that a process runs under. */
export const TOKEN_VARIABLE = 'ROAM_TOKEN';

/** Holds the home that issued ROAM_TOKEN. It still names that home when a command points ROAM_HOME somewhere else. */
export const ISSUER_VARIABLE = 'ROAM_AGENT_HOME';

export type Home = ReturnType<typeof homeAt>;

/** Returns the paths of the files and folders in a home. */
function homeAt(root: string) {
  return {
    root,
    config: join(root, 'config.toml'),
    database: join(root, 'roam.db'),
    lock: join(root, 'server.lock'),
    log: join(root, 'server.log'),
    stderr: join(root, 'server.stderr'),
    ownerKey: join(root, 'owner.key'),
    login: join(root, 'login.json'),
    dashboard: join(root, 'dashboard.json'),
    hook: join(root, 'hook'),
    mcp: join(root, 'mcp'),
    clones: join(root, 'repos'),
    worktrees: join(root, 'worktrees'),
    trash: join(root, 'trash'),
    moves: join(root, 'moves'),
    uploads: join(root, 'uploads'),
    sessions: join(root, 'sessions'),
    processes: join(root, 'processes'),
    sshSockets: join(root, 'ssh'),
    agentToken: (id: string) => join(root, 'sessions', id, 'agent.token'),
    spareSocket: (id: string) => join(root, 'sockets', id),
    process: (id: string) => join(root, 'processes', id),
    session: (id: string) => join(root, 'sessions', id),
  };
}

export function findHome(env = process.env): Home {
  if (env.ROAM_HOME) return homeAt(resolve(expandTilde(env.ROAM_HOME, homedir())));
  const state =
    env.XDG_STATE_HOME && isAbsolute(env.XDG_STATE_HOME) ? env.XDG_STATE_HOME : join(homedir(), '.local/state');
  return homeAt(resolve(state, 'roam'));
}

export function expandTilde(path: string, userHome: string): string {
  return path === '~' || path.startsWith('~/') ? userHome + path.slice(1) : path;
}

/** Only the owner may enter the home, because anyone who can enter it can reach every session. */
export function createHome(home: Home): void {
  try {
    mkdirSync(home.root, { recursive: true, mode: 0o700 });
    chmodSync(home.root, 0o700);
  } catch (error) {
    throw new RoamError(
      'bad-config',
      `roam cannot keep its state in ${home.root} (${errorMessage(error)}).`,
      'Set ROAM_HOME to a folder that you own.',
    );
  }
}
