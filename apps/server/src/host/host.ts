import type { ForegroundProcess } from '@roam/home/platform/interface';
import type { HolderLaunch } from '@roam/protocol/holder';
import type { Git } from './git/git.ts';
import type { RepoLocation } from './git/locate.ts';
import type { Holder, HolderListener } from './holders/holder.ts';
import type { TerminalModes } from './terminal-modes.ts';

type Command = Pick<HolderLaunch, 'command' | 'cwd' | 'env'>;

/** What sessions need from this machine. It is an interface so that tests can run sessions on fake holders. */
export interface Host {
  /** Throws, with the cause, if the folder or the program does not exist. */
  checkLaunch(launch: Command): void;
  exists(path: string): boolean;
  /** Starts a holder. Resolves once the holder has started the program, or has failed to. */
  launch(sessionId: string, launch: HolderLaunch): Promise<void>;
  /** Returns undefined if the session has no holder, and only the program's pid if the holder's socket is lost. */
  connect(sessionId: string, listener: HolderListener): Promise<Holder | { programPid: number } | undefined>;
  /** Ends every process that the session started. Pass `pid` only if a connected holder reported it, as pids get reused. */
  endProcesses(sessionId: string, pid: number | undefined): Promise<void>;
  /** How many milliseconds after the session's program its newest running process started. */
  lastSpawnMs(sessionId: string, pid: number): Promise<number>;
  /** A process's current folder, if the system reveals it. */
  workingFolder(pid: number): Promise<string | undefined>;
  /** The process that has the terminal of the process with this pid. */
  foregroundProcess(pid: number): Promise<ForegroundProcess | undefined>;
  terminalModes(pid: number): Promise<TerminalModes | undefined>;
  /** The repository that git's folder is in, if there is one. */
  findRepository(git: Git): Promise<RepoLocation | undefined>;
  /** Points the session's SSH_AUTH_SOCK link at the first of these SSH agents that exists. Returns the link's path. */
  useSshAgent(sessionId: string, candidates: string[]): string | undefined;
  /** Saves an agent's token in a file, where `roam` finds it even if the agent hides its variables from its commands. */
  storeToken(sessionId: string, token: string): Promise<void>;
  /** Writes the files that an agent is launched with, such as its hooks. The keys are absolute paths. */
  storeAgentFiles(files: Map<string, string>): Promise<void>;
  /** Runs a short command without a terminal, and returns what it printed. */
  runCommand(launch: Command): Promise<string>;
  /** The size in bytes of the session's folder, which holds its journal and its uploads. */
  folderSize(sessionId: string): Promise<number>;
  removeFolder(sessionId: string): Promise<void>;
}
