// The protocol between the server and a runner. A runner owns one background process, and its working directory is the
// folder that holds that process's logs.

export const STREAMS = ['stdout', 'stderr'] as const;
export type Stream = (typeof STREAMS)[number];

export const RUNNER_SOCKET = 'runner.sock';
export const EXIT_FILE = 'exit.json';
export const logFile = (stream: Stream) => `${stream}.log`;

export interface RunnerLaunch {
  id: string;
  command: string[];
  cwd: string;
  env: Record<string, string>;
  umask: number;
  logLimitBytes: number;
  timeoutMs?: number;
}

export interface ProcessExit {
  time: number;
  code: number | null;
  signal: string | null;
  /** Set if the runner itself ended the process. */
  cause?: 'killed' | 'timed-out';
}

/** What a runner sends on its socket, as one line of JSON each. */
export type RunnerNotice = { type: 'hello'; pid: number } | ({ type: 'exit' } & ProcessExit);

/** The only request that the server sends to a runner. */
export const KILL_REQUEST = '{"type":"kill"}';
