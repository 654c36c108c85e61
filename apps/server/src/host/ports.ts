import { platform } from '@roam/home/platform/current';
import { listTreePids } from '@roam/home/process-tree';

/** The TCP ports that a process's tree listens on. */
export async function listeningPorts(id: string, pid: number): Promise<number[]> {
  const pids = await listTreePids(id, pid);
  const ports = pids.length > 0 ? await platform.listeningPorts(pids) : [];
  return [...new Set(ports)].sort((a, b) => a - b);
}
