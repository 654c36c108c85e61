// What roam needs from the operating system, where Linux and macOS give it in different ways.

export type Variables = Record<string, string>;

/** `busy` is running, waiting for a CPU, or waiting for a disk. `stopped` is suspended by a signal such as SIGSTOP. */
export type ProcessState = 'busy' | 'sleeping' | 'stopped';

export interface SystemProcess {
  pid: number;
  parent: number;
  /** The leader of its terminal session; on macOS, of its process group. */
  leader: number;
  /** In ms, from some fixed time. With the pid, this tells a process from a later one that has the same number. */
  started: number;
  state: ProcessState;
  /** The program and its arguments. macOS does not show where a word ends, so there each space ends one. */
  command: string[];
  /** Its environment at launch. This is empty if the system hides it. */
  env: Variables;
  /** The folder that `markCommand` was given, for this process or for an ancestor. */
  markedBy?: string;
}

export interface Platform {
  /** Every living process. It throws if it cannot read them all. */
  processes(): Promise<SystemProcess[]>;
  /** The environments of this process's ancestors, the outermost first, as far as the system shows them. */
  ancestorEnvironments(): Variables[];
  /** The folder that a process is in now, or nothing if it has ended or is another user's. */
  workingFolder(pid: number): Promise<string | undefined>;
  /** The words of the command that has this process's terminal now, or none if that cannot be told. */
  foregroundCommand(pid: number): Promise<string[]>;
  /** The TCP ports that these processes listen on. */
  listeningPorts(pids: number[]): Promise<number[]>;
  /** The command to run in place of this one, so that its descendants can be found even if their environments are hidden. */
  markCommand(launch: { command: string[]; env: Variables }, folder: string): string[];
  /** The socket of the SSH agent that the system runs for this user, if it runs one. */
  sshAgent(): string | undefined;
  /** What SQLite needs for a commit to survive a power cut. */
  sqlitePragmas: string[];
}

/** From the letter that /proc and `ps` show. A zombie has ended, and has no state. */
export function stateOf(letter: string): ProcessState | undefined {
  if (letter === 'Z' || letter === 'X') return undefined;
  if (letter === 'T') return 'stopped';
  // Waiting for a disk is D on Linux, and U on macOS.
  return ['R', 'D', 'U'].includes(letter) ? 'busy' : 'sleeping';
}

/** From `NAME=value` pairs. If a name comes twice the first counts, as it does for `getenv`. */
export function parseVariables(pairs: string[]): Variables {
  const entries = pairs.flatMap((pair) => {
    const equals = pair.indexOf('=');
    return equals > 0 ? [[pair.slice(0, equals), pair.slice(equals + 1)]] : [];
  });
  return Object.fromEntries(entries.reverse());
}
