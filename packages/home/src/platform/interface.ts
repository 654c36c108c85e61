// The operating system features that roam needs and that work differently on Linux and macOS.

export type Variables = Record<string, string>;

/** `busy` is running, waiting for a CPU, or waiting for a disk. `stopped` is suspended by a signal such as SIGSTOP. */
export type ProcessState = 'busy' | 'sleeping' | 'stopped';

export interface SystemProcess {
  pid: number;
  parent: number;
  /** The pid of the process's session leader; on macOS, of its process group leader. */
  leader: number;
  /**
   * The start time, in milliseconds from an arbitrary fixed point. It distinguishes a process from a later process that
   * reuses the pid.
   */
  started: number;
  state: ProcessState;
  /**
   * The program and its arguments. macOS does not show argument boundaries, so there the command is split at every
   * space.
   */
  command: string[];
  /** The environment that the process started with. It is empty if the system hides it. */
  env: Variables;
  /** The folder that was passed to `markCommand` for this process or one of its ancestors. */
  markerFolder?: string;
}

export interface ForegroundProcess extends Pick<SystemProcess, 'pid' | 'parent' | 'state' | 'command'> {
  /** The command of its newest child that is in the foreground with it. */
  childCommand?: string[];
}

export interface Platform {
  /** Lists every live process. Throws rather than return an incomplete list. */
  processes(): Promise<SystemProcess[]>;
  /** Converts a process's `started` to milliseconds since 1970. */
  startTime(started: number): number;
  /** The environments of this process's ancestors, the outermost first, as far as the system shows them. */
  ancestorEnvironments(): Variables[];
  /** Returns a process's current folder, or undefined if the process has ended or belongs to another user. */
  workingFolder(pid: number): Promise<string | undefined>;
  /** The paths of the files that a process has open. It is empty if the process has ended or belongs to another user. */
  openFiles(pid: number): Promise<string[]>;
  /** Returns the process that has this process's terminal. For a pipeline, that is its first command that still runs. */
  foregroundProcess(pid: number): Promise<ForegroundProcess | undefined>;
  /** The TCP ports that these processes listen on. */
  listeningPorts(pids: number[]): Promise<number[]>;
  /**
   * Wraps a command so that its descendants can be found, through `markerFolder`, even if the system hides their
   * environments.
   */
  markCommand(launch: { command: string[]; env: Variables }, folder: string): string[];
  /** Returns the socket of the SSH agent that the system runs for this user, if there is one. */
  sshAgent(): string | undefined;
  /** The pragmas that SQLite needs for a commit to survive a power cut. */
  sqlitePragmas: string[];
}

/** Parses the state letter that /proc and `ps` show. Returns undefined for a zombie, which has already ended. */
export function parseState(letter: string): ProcessState | undefined {
  if (letter === 'Z' || letter === 'X') return undefined;
  if (letter === 'T') return 'stopped';
  // Waiting for a disk is D on Linux, and U on macOS.
  return ['R', 'D', 'U'].includes(letter) ? 'busy' : 'sleeping';
}

/** Parses `NAME=value` pairs. If a name appears twice, the first value wins, as it does for `getenv`. */
export function parseVariables(pairs: string[]): Variables {
  const entries = pairs.flatMap((pair) => {
    const equals = pair.indexOf('=');
    return equals > 0 ? [[pair.slice(0, equals), pair.slice(equals + 1)]] : [];
  });
  return Object.fromEntries(entries.reverse());
}
