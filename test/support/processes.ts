import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { parseLsof } from '../../packages/home/src/platform/macos-output.ts';

function ps(field, pid) {
  try {
    return execFileSync('ps', ['-o', `${field}=`, '-p', `${pid}`], { encoding: 'utf8' }).trim();
  } catch {
    return '';
  }
}

function stateOf(pid) {
  if (process.platform !== 'linux') return ps('state', pid);
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1);
  } catch {
    return '';
  }
}

/** Linux shows a process as a zombie once its main thread has ended. Its sockets stay open until the last thread ends. */
function hasOtherThreads(pid) {
  try {
    return readdirSync(`/proc/${pid}/task`).length > 1;
  } catch {
    return false;
  }
}

/** A zombie counts as ended, since a container may have nothing that reaps orphans. */
export const isAlive = (pid) => /^[^Z]/.test(stateOf(pid)) || hasOtherThreads(pid);
export const parentOf = (pid) => Number(ps('ppid', pid));
export const commandLines = () => execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' });

/** How long a process has been on a CPU, in clock ticks. */
export function cpuTicks(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return Number(fields[11]) + Number(fields[12]);
}

function processesByLsof(folder) {
  const { stdout } = spawnSync('/usr/sbin/lsof', ['-w', '-Fpn', '-d', 'cwd'], { encoding: 'latin1' });
  return parseLsof(stdout).flatMap(({ pid, name }) => (`${name}/`.startsWith(`${folder}/`) ? pid : []));
}

/** The processes that run in a test's own folder, which are the ones that it started. */
export function processesIn(folder) {
  if (process.platform === 'darwin') return processesByLsof(folder);
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) => {
      try {
        return `${readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${folder}/`);
      } catch {
        return false;
      }
    })
    .map(Number);
}

export const childrenOf = (pid) =>
  spawnSync('pgrep', ['-P', `${pid}`], { encoding: 'utf8' })
    .stdout.split('\n')
    .filter(Boolean)
    .map(Number);
