import { platform } from '@roam/home/platform/current';
import { listTreePids } from '@roam/home/process-tree';

/** Returns the TCP ports that a process and its descendants listen on. */
export async function listeningPorts(id: string, pid: number): Promise<number[]> {
  const pids = await listTreePids(id, pid);
  const ports = pids.length > 0 ? await platform.listeningPorts(pids) : [];
  return [...new Set(ports)].sort((a, b) => a - b);
}
