// Linux shows everything under /proc.

import { readFileSync } from 'node:fs';
import { readdir, readFile, readlink } from 'node:fs/promises';
import { isOutOfDescriptors } from '../descriptors.ts';
import { type Platform, parseVariables, type SystemProcess, stateOf, type Variables } from './interface.ts';

const MS_PER_TICK = 10;
const TCP_LISTENING = '0A';

/** A process may end, or be another user's, at any point. Running out of descriptors must not look like that. */
function orElse<Value, Fallback>(reading: Promise<Value>, fallback: Fallback): Promise<Value | Fallback> {
  return reading.catch((error) => (isOutOfDescriptors(error) ? Promise.reject(error) : fallback));
}

const readText = (path: string) => orElse(readFile(path, 'utf8'), '');

const wordsIn = (cmdline: string) => cmdline.split('\0').filter(Boolean);

/** The fields of /proc/PID/stat that follow the program's name, which may hold anything. */
const statFields = (stat: string) => stat.slice(stat.lastIndexOf(')') + 2).split(' ');

async function readProcess(pid: string): Promise<SystemProcess | undefined> {
  const [stat = '', environ = '', cmdline = ''] = await Promise.all(
    ['stat', 'environ', 'cmdline'].map((file) => readText(`/proc/${pid}/${file}`)),
  );
  const fields = statFields(stat);
  const [letter = '', parent, , leader] = fields;
  const state = stateOf(letter);
  if (!stat || !state) return undefined;
  return {
    pid: Number(pid),
    parent: Number(parent),
    leader: Number(leader),
    started: Number(fields[19]) * MS_PER_TICK,
    state,
    command: wordsIn(cmdline),
    env: parseVariables(environ.split('\0')),
  };
}

async function openFilesOf(pid: number): Promise<string[]> {
  const descriptors = await orElse(readdir(`/proc/${pid}/fd`), []);
  return Promise.all(descriptors.map((name) => orElse(readlink(`/proc/${pid}/fd/${name}`), '')));
}

export const linux: Platform = {
  async processes() {
    const found: SystemProcess[] = [];
    // One at a time, so that a reading needs only a few descriptors.
    for (const name of await readdir('/proc')) {
      const entry = /^\d+$/.test(name) && (await readProcess(name));
      if (entry) found.push(entry);
    }
    return found;
  },

  ancestorEnvironments() {
    const read = (pid: number, file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
    const environments: Variables[] = [];
    try {
      for (let pid = process.ppid; pid > 1; pid = Number(statFields(read(pid, 'stat'))[1]))
        environments.unshift(parseVariables(read(pid, 'environ').split('\0')));
    } catch {
      // From here up they are another user's.
    }
    return environments;
  },

  workingFolder: (pid) => orElse(readlink(`/proc/${pid}/cwd`), undefined),

  async foregroundCommand(pid) {
    const group = Number(statFields(await readText(`/proc/${pid}/stat`))[5]);
    return group > 0 ? wordsIn(await readText(`/proc/${group}/cmdline`)) : [];
  },

  async listeningPorts(pids) {
    const held = new Set((await Promise.all(pids.map(openFilesOf))).flat());
    const tables = await Promise.all(['tcp', 'tcp6'].map((name) => readText(`/proc/net/${name}`)));
    return tables
      .flatMap((table) => table.split('\n').map((row) => row.trim().split(/\s+/)))
      .filter((fields) => fields[3] === TCP_LISTENING && held.has(`socket:[${fields[9]}]`))
      .map(([, address = '']) => Number.parseInt(address.slice(-4), 16));
  },

  // Linux shows the environment of each of the user's own processes.
  markCommand: ({ command }) => command,
  sshAgent: () => undefined,
  sqlitePragmas: [],
};
