import { chmodSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { messageOf, RoamError } from '@roam/protocol/errors';

export const SERVER_SOCKET = 'server.sock';
export const KEEPER_SOCKET = 'keeper.sock';
export const LAUNCHER_SOCKET = 'launcher.sock';

/** Names the session that a process runs in. */
export const SESSION_VARIABLE = 'ROAM_SESSION';

/** Names the background process that a process belongs to, which then is no part of its session's tree. */
export const PROCESS_VARIABLE = 'ROAM_PROCESS';

/** Set for `roam mcp`, which an agent keeps running, and which is none of its work. */
export const TOOLS_VARIABLE = 'ROAM_TOOLS';

/** Holds the credential of the agent that a process runs under. */
export const TOKEN_VARIABLE = 'ROAM_TOKEN';

/** The home that issued it, which stays known when a command names another in ROAM_HOME. */
export const ISSUER_VARIABLE = 'ROAM_AGENT_HOME';

export type Home = ReturnType<typeof homeAt>;

/** The folder that holds all of one server's state, and what is in it. */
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
    uploads: join(root, 'uploads'),
    sessions: join(root, 'sessions'),
    processes: join(root, 'processes'),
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

/** Whoever can enter the home can reach every session, so it is the owner's alone. */
export function createHome(home: Home): void {
  try {
    mkdirSync(home.root, { recursive: true, mode: 0o700 });
    chmodSync(home.root, 0o700);
  } catch (error) {
    throw new RoamError(
      'bad-config',
      `roam cannot keep its state in ${home.root} (${messageOf(error)}).`,
      'Set ROAM_HOME to a folder that you own.',
    );
  }
}
