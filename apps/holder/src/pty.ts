import { constants, openSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ReadStream } from 'node:tty';
import { platform } from '@roam/home/platform/current';
import { underUmask } from '@roam/home/umask';
import type { HolderLaunch } from '@roam/protocol/holder';
import { KIB, MIB } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import nodePty from 'node-pty';

/**
 * node-pty's native half. Its JavaScript half throws away unread output 200 ms after the exit, spins while the
 * program is not reading, and cannot give raw bytes without turning off the tty's IUTF8 flag.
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

/** Far more than the kernel holds. It bounds a drain while something keeps writing. */
const MAX_DRAIN_BYTES = MIB;

export interface Pty {
  pid: number;
  /** The master side, non-blocking. */
  descriptor: number;
  resize(size: Size): void;
  /** The name of the program that has the terminal. */
  foreground(): string | undefined;
  /** Takes whatever the program has written so far, without waiting for the event loop. */
  readNow(): void;
}

export interface PtyListener {
  /** The bytes are only lent. */
  onOutput(chunk: Buffer): void;
  /** Comes after the last of the output. */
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
  const { fd, pid, pty } = underUmask(umask, () =>
    native.fork(file, args, variables, cwd, size.cols, size.rows, SAME_USER, SAME_USER, true, helper, onExit),
  );

  // When the last slave closes, reading the master can end before the last output. This one stays open for good.
  openSync(pty, constants.O_RDWR | constants.O_NOCTTY);

  const callback = (length: number) => {
    listener.onOutput(buffer.subarray(0, length));
    return true;
  };
  const stream = new ReadStream(fd, { onread: { buffer, callback } } as object);
  // macOS revokes the terminal as the program ends; the exit itself is reported above.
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
