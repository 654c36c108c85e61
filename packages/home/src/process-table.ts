import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { MIB } from '@roam/protocol/limits';
import { PROCESS_VARIABLE, SESSION_VARIABLE, TOOLS_VARIABLE } from './home.ts';

export interface ProcessEntry {
  pid: number;
  parent: number;
  /** The leader of its terminal session; on macOS, of its process group. */
  leader: number;
  /** In ms, from some fixed time. With the pid, this tells a process from a later one that has the same number. */
  started: number;
  /** The background process, or else the session, that its environment named at launch. */
  tree: string | undefined;
  /** The ROAM_HOME that it named then. */
  home: string | undefined;
  /** It is `roam mcp`. */
  servesTools: boolean;
}

const MS_PER_TICK = 10;

const valueIn = (variables: string[], name: string) =>
  variables.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);

const marksIn = (variables: string[]) => ({
  tree: valueIn(variables, PROCESS_VARIABLE) ?? valueIn(variables, SESSION_VARIABLE),
  home: valueIn(variables, 'ROAM_HOME'),
  servesTools: valueIn(variables, TOOLS_VARIABLE) !== undefined,
});

let nextReading: Promise<ProcessEntry[]> | undefined;

/** Every living process. Callers that ask at the same moment share one reading. */
export function readProcessTable(): Promise<ProcessEntry[]> {
  nextReading ??= setImmediate().then(() => {
    nextReading = undefined;
    return process.platform === 'linux' ? readProc() : readPs();
  });
  return nextReading;
}

async function readProc(): Promise<ProcessEntry[]> {
  // A process may end, or be another user's, at any point of this.
  const read = (pid: string, file: string) => readFile(`/proc/${pid}/${file}`, 'latin1').catch(() => '');
  const entries: ProcessEntry[] = [];
  for (const pid of await readdir('/proc')) {
    if (!/^\d+$/.test(pid)) continue;
    const [stat, environ] = await Promise.all([read(pid, 'stat'), read(pid, 'environ')]);
    // The fields follow the program's name, which may hold anything.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const [state, parent, , leader] = fields;
    if (!stat || state === 'Z') continue;
    entries.push({
      pid: Number(pid),
      parent: Number(parent),
      leader: Number(leader),
      started: Number(fields[19]) * MS_PER_TICK,
      ...marksIn(environ.split('\0')),
    });
  }
  return entries;
}

async function readPs(): Promise<ProcessEntry[]> {
  const columns = 'pid=,ppid=,pgid=,state=,lstart=,command=';
  const { stdout } = await promisify(execFile)('/bin/ps', ['-AEww', '-o', columns], {
    env: { LC_ALL: 'C' },
    maxBuffer: 256 * MIB,
  });
  return stdout.split('\n').flatMap((line) => {
    const [pid, parent, leader, state, ...rest] = line.trim().split(/\s+/);
    if (!state || state.startsWith('Z')) return [];
    const started = Date.parse(rest.slice(0, 5).join(' '));
    return [{ pid: Number(pid), parent: Number(parent), leader: Number(leader), started, ...marksIn(rest) }];
  });
}
