// What passes between the server and a runner, which owns one background process and runs in that one's folder.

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
  /** Set if the runner ended it. */
  cause?: 'killed' | 'timed-out';
}

/** Lines of JSON on the socket. The only request is `KILL`. */
export type RunnerNotice = { type: 'hello'; pid: number } | ({ type: 'exit' } & ProcessExit);

export const KILL = '{"type":"kill"}';
