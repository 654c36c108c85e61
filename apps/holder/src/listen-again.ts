import { existsSync, rmSync } from 'node:fs';
import type { Server } from 'node:net';
import { readInode } from '@roam/home/inode';

/**
 * Recovers from the deletion of this process's socket or folder. When the server finds either missing, it creates the
 * folder again and sends SIGHUP. This process then changes into the new folder and listens on a new socket.
 * Call this after the listener has started listening.
 */
export function listenAgainOnHangUp(listener: Server, socketName: string, onHangUp?: () => void): void {
  const folder = process.cwd();
  let socketInode = readInode(socketName);
  process.on('SIGHUP', () => {
    if (!listener.listening) return;
    if (existsSync(folder)) process.chdir(folder);
    onHangUp?.();
    if (readInode(socketName) === socketInode) return;
    listener.close();
    rmSync(socketName, { force: true, recursive: true });
    listener.listen(socketName);
    socketInode = readInode(socketName);
  });
}
