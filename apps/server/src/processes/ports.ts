import { execFile } from 'node:child_process';
import { readdir, readFile, readlink } from 'node:fs/promises';
import { pidsOf } from '@roam/home/process-tree';

const LISTENING = '0A';
const LSOF_MS = 2000;

async function fromProc(pids: number[]): Promise<number[]> {
  // A process may end at any point of this.
  const links = await Promise.all(
    pids.map(async (pid) => {
      const descriptors = await readdir(`/proc/${pid}/fd`).catch(() => []);
      return Promise.all(descriptors.map((name) => readlink(`/proc/${pid}/fd/${name}`).catch(() => '')));
    }),
  );
  const held = new Set(links.flat());
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'latin1').catch(() => '')),
  );
  return tables
    .flatMap((table) => table.split('\n').map((row) => row.trim().split(/\s+/)))
    .filter((fields) => fields[3] === LISTENING && held.has(`socket:[${fields[9]}]`))
    .map(([, address = '']) => Number.parseInt(address.slice(-4), 16));
}

function fromLsof(pids: number[]): Promise<number[]> {
  const args = ['-a', '-nP', '-iTCP', '-sTCP:LISTEN', '-Fn', '-p', pids.join()];
  return new Promise((resolve) =>
    // It exits 1 when it finds nothing.
    execFile('/usr/sbin/lsof', args, { timeout: LSOF_MS }, (_, stdout) =>
      resolve([...stdout.matchAll(/^n.*:(\d+)$/gm)].map(([, port]) => Number(port))),
    ),
  );
}

/** The TCP ports that a process's tree listens on. */
export async function portsOf(id: string, pid: number): Promise<number[]> {
  const pids = await pidsOf(id, pid);
  const ports = pids.length > 0 ? await (process.platform === 'linux' ? fromProc : fromLsof)(pids) : [];
  return [...new Set(ports)].sort((a, b) => a - b);
}
