// The Linux implementation of `Platform`, which reads /proc.

import { readFileSync } from 'node:fs';
import { readdir, readFile, readlink } from 'node:fs/promises';
import { isOutOfDescriptors } from './file-descriptors.ts';
import {
  type ForegroundProcess,
  type Platform,
  parseState,
  parseVariables,
  type SystemProcess,
  type Variables,
} from './interface.ts';

const MS_PER_TICK = 10;
const TCP_LISTENING = '0A';

/**
 * Returns `fallback` if a read fails, which is normal when a process has just ended or belongs to another user. Running
 * out of descriptors is rethrown, so that a live process is not mistaken for one that has ended.
 */
function orElse<Value, Fallback>(reading: Promise<Value>, fallback: Fallback): Promise<Value | Fallback> {
  return reading.catch((error) => (isOutOfDescriptors(error) ? Promise.reject(error) : fallback));
}

const readText = (path: string) => orElse(readFile(path, 'utf8'), '');

const splitCmdline = (cmdline: string) => cmdline.split('\0').filter(Boolean);

/**
 * Returns the fields of /proc/PID/stat after the program's name. The name is skipped because it may contain spaces and
 * brackets.
 */
const statFields = (stat: string) => stat.slice(stat.lastIndexOf(')') + 2).split(' ');

async function readProcess(pid: string): Promise<SystemProcess | undefined> {
  const [stat = '', environ = '', cmdline = ''] = await Promise.all(
    ['stat', 'environ', 'cmdline'].map((file) => readText(`/proc/${pid}/${file}`)),
  );
  const fields = statFields(stat);
  const [letter = '', parent, , leader] = fields;
  const state = parseState(letter);
  if (!stat || !state) return undefined;
  return {
    pid: Number(pid),
    parent: Number(parent),
    leader: Number(leader),
    started: Number(fields[19]) * MS_PER_TICK,
    state,
    command: splitCmdline(cmdline),
    env: parseVariables(environ.split('\0')),
  };
}

async function readIfInGroup(pid: number, group: number): Promise<ForegroundProcess | undefined> {
  const [letter = '', parent, ownGroup] = statFields(await readText(`/proc/${pid}/stat`));
  // A process that has ended has no command line.
  const command = Number(ownGroup) === group ? splitCmdline(await readText(`/proc/${pid}/cmdline`)) : [];
  const state = parseState(letter);
  return state && command.length > 0 ? { pid, parent: Number(parent), state, command } : undefined;
}

async function findInGroup(pids: number[], group: number): Promise<ForegroundProcess | undefined> {
  for (const pid of pids) {
    const member = await readIfInGroup(pid, group);
    if (member) return member;
  }
  return undefined;
}

/** Lists all pids, starting at this one. A process group's members usually have the pids just after its leader's. */
async function pidsFrom(first: number): Promise<number[]> {
  const pids = (await readdir('/proc')).map(Number).filter(Number.isInteger);
  return pids.sort((a, b) => Number(a < first) - Number(b < first) || a - b);
}

async function listOpenFiles(pid: number): Promise<string[]> {
  const descriptors = await orElse(readdir(`/proc/${pid}/fd`), []);
  return Promise.all(descriptors.map((name) => orElse(readlink(`/proc/${pid}/fd/${name}`), '')));
}

export const linux: Platform = {
  async processes() {
    const found: SystemProcess[] = [];
    // Read one process at a time, so that only a few descriptors are open at once.
    for (const name of await readdir('/proc')) {
      const entry = /^\d+$/.test(name) && (await readProcess(name));
      if (entry) found.push(entry);
    }
    return found;
  },

  // The boot time comes from /proc/stat, because some containers report an uptime of their own.
  startTime: (started) => Number(/^btime (\d+)/m.exec(readFileSync('/proc/stat', 'utf8'))?.[1]) * 1000 + started,

  ancestorEnvironments() {
    const read = (pid: number, file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
    const environments: Variables[] = [];
    try {
      for (let pid = process.ppid; pid > 1; pid = Number(statFields(read(pid, 'stat'))[1]))
        environments.unshift(parseVariables(read(pid, 'environ').split('\0')));
    } catch {
      // The remaining ancestors belong to another user, so their environments cannot be read.
    }
    return environments;
  },

  workingFolder: (pid) => orElse(readlink(`/proc/${pid}/cwd`), undefined),

  openFiles: listOpenFiles,

  async foregroundProcess(pid) {
    const group = Number(statFields(await readText(`/proc/${pid}/stat`))[5]);
    if (!(group > 0)) return undefined;
    const leader = await readIfInGroup(group, group);
    if (!leader) return findInGroup(await pidsFrom(group), group);
    const children = (await readText(`/proc/${group}/task/${group}/children`)).split(' ').filter(Boolean);
    return { ...leader, childCommand: (await findInGroup(children.map(Number).reverse(), group))?.command };
  },

  async listeningPorts(pids) {
    const openFiles = new Set((await Promise.all(pids.map(listOpenFiles))).flat());
    const tables = await Promise.all(['tcp', 'tcp6'].map((name) => readText(`/proc/net/${name}`)));
    return tables
      .flatMap((table) => table.split('\n').map((row) => row.trim().split(/\s+/)))
      .filter((fields) => fields[3] === TCP_LISTENING && openFiles.has(`socket:[${fields[9]}]`))
      .map(([, address = '']) => Number.parseInt(address.slice(-4), 16));
  },

  // No marker is needed, because Linux shows the environment of all of the user's own processes.
  markCommand: ({ command }) => command,
  sshAgent: () => undefined,
  sqlitePragmas: [],
};
