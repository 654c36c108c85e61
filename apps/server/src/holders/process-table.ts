import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { MIB } from '@roam/protocol/limits';

export interface ProcessEntry {
  pid: number;
  parent: number;
  /** The leader of its terminal session; on macOS, of its process group. */
  leader: number;
  /** With the pid, this tells a process from a later one that has the same number. */
  started: string;
  /** Its environment at launch holds the marker that was asked for. */
  isMarked: boolean;
}

/** Every living process. `marker` is a `NAME=value` pair. */
export function readProcessTable(marker: string): Promise<ProcessEntry[]> {
  return process.platform === 'linux' ? readProc(marker) : readPs(marker);
}

async function readProc(marker: string): Promise<ProcessEntry[]> {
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
    const isMarked = environ.split('\0').includes(marker);
    entries.push({
      pid: Number(pid),
      parent: Number(parent),
      leader: Number(leader),
      started: fields[19] ?? '',
      isMarked,
    });
  }
  return entries;
}

async function readPs(marker: string): Promise<ProcessEntry[]> {
  const columns = 'pid=,ppid=,pgid=,state=,lstart=,command=';
  const { stdout } = await promisify(execFile)('/bin/ps', ['-AEww', '-o', columns], {
    env: { LC_ALL: 'C' },
    maxBuffer: 256 * MIB,
  });
  return stdout.split('\n').flatMap((line) => {
    const [pid, parent, leader, state, ...rest] = line.trim().split(/\s+/);
    if (!state || state.startsWith('Z')) return [];
    const started = rest.slice(0, 5).join(' ');
    return [
      { pid: Number(pid), parent: Number(parent), leader: Number(leader), started, isMarked: rest.includes(marker) },
    ];
  });
}
