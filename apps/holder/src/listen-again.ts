import { existsSync, rmSync } from 'node:fs';
import type { Server } from 'node:net';
import { inodeOf } from '@roam/home/inode';

/**
 * A server that misses this process's socket or folder makes the folder again and sends SIGHUP. The process then moves
 * back in, and listens again. Call this once the listener listens.
 */
export function listenAgainOnHangUp(listener: Server, socketName: string, onHangUp?: () => void): void {
  const folder = process.cwd();
  let socket = inodeOf(socketName);
  process.on('SIGHUP', () => {
    if (!listener.listening) return;
    if (existsSync(folder)) process.chdir(folder);
    onHangUp?.();
    if (inodeOf(socketName) === socket) return;
    listener.close();
    rmSync(socketName, { force: true, recursive: true });
    listener.listen(socketName);
    socket = inodeOf(socketName);
  });
}
