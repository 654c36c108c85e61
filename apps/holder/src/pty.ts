import { constants, openSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ReadStream } from 'node:tty';
import { platform } from '@roam/home/platform/current';
import { runWithUmask } from '@roam/home/umask';
import type { HolderLaunch } from '@roam/protocol/holder';
import { KIB, MIB } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import nodePty from 'node-pty';

/**
 * node-pty's native binding. roam bypasses node-pty's JavaScript layer, which discards unread output 200 ms after the
 * exit, spins while the program is not reading, and cannot return raw bytes without turning off the tty's IUTF8 flag.
 */
interface NativePty {
  fork(
    file: string,
    args: string[],
    env: string[],
    cwd: string,
    cols: number,
    rows: number,
    uid: number,
    gid: number,
    utf8: boolean,
    macosHelper: string,
    onExit: (code: number, signal: number) => void,
  ): { fd: number; pid: number; pty: string };
  process(fd: number, tty?: string): string | undefined;
  resize(fd: number, cols: number, rows: number, pixelWidth: number, pixelHeight: number): void;
}

const { native } = nodePty as unknown as { native: NativePty };
const SAME_USER = -1;
const READ_BYTES = 64 * KIB;

/** Ends a drain even if something keeps writing. This is far more than the kernel buffers. */
const MAX_DRAIN_BYTES = MIB;

export interface Pty {
  pid: number;
  /** The non-blocking file descriptor of the master side. */
  descriptor: number;
  resize(size: Size): void;
  /** Returns the name of the terminal's foreground program. */
  foreground(): string | undefined;
  /** Reads whatever the program has written so far, without waiting for the event loop. */
  readNow(): void;
}

export interface PtyListener {
  /** The buffer is reused, so copy the bytes to keep them. */
  onOutput(chunk: Buffer): void;
  /** Called after the last of the output. */
  onExit(code: number, signal: number): void;
}

export function openPty({ command, env, umask, cwd, size }: HolderLaunch, listener: PtyListener): Pty {
  const [file = '', ...args] = platform.markCommand({ command, env }, process.cwd());
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const packageFolder = dirname(require.resolve('node-pty/package.json'));
  const helper = join(packageFolder, 'prebuilds', `${process.platform}-${process.arch}`, 'spawn-helper');
  const buffer = Buffer.allocUnsafe(READ_BYTES);

  const onExit = (code: number, signal: number) => {
    stream.pause();
    drain(fd, buffer, listener);
    listener.onExit(code, signal);
  };
  const { fd, pid, pty } = runWithUmask(umask, () =>
    native.fork(file, args, variables, cwd, size.cols, size.rows, SAME_USER, SAME_USER, true, helper, onExit),
  );

  // Once the slave side is closed everywhere, reads from the master can fail before the last output has been read. So
  // the holder opens the slave side too, and never closes it.
  openSync(pty, constants.O_RDWR | constants.O_NOCTTY);

  const callback = (length: number) => {
    listener.onOutput(buffer.subarray(0, length));
    return true;
  };
  const stream = new ReadStream(fd, { onread: { buffer, callback } } as object);
  // macOS revokes the terminal when the program exits, which makes the stream fail. `onExit` reports the exit itself.
  stream.on('error', () => {});
  stream.resume();

  return {
    pid,
    descriptor: fd,
    foreground: () => (process.platform === 'darwin' ? native.process(fd) : native.process(fd, pty)),
    readNow: () => drain(fd, buffer, listener),
    resize({ cols, rows }) {
      if (!stream.destroyed) native.resize(fd, cols, rows, 0, 0);
    },
  };
}

function drain(fd: number, buffer: Buffer, listener: PtyListener): void {
  for (let total = 0; total < MAX_DRAIN_BYTES; ) {
    let length: number;
    try {
      length = readSync(fd, buffer);
    } catch {
      return;
    }
    if (length === 0) return;
    total += length;
    listener.onOutput(buffer.subarray(0, length));
  }
}
