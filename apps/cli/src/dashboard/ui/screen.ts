import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Size } from '@roam/protocol/terminal';
import { atom } from 'nanostores';
import type { Key, KeyReader } from '../../terminal/keys.ts';
import { exitOnSignals, RESTORE_TITLE, SAVE_TITLE, terminalSize } from '../../terminal/tty.ts';

/**
 * Turns on the alternate screen, bracketed paste and kitty's key encoding, which tells Shift+Enter from Enter. Turns
 * off the cursor and wrapping.
 */
const ENTER = `${SAVE_TITLE}\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[>1u`;
const LEAVE = `\x1b[<u\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l${RESTORE_TITLE}`;

/** The user's terminal while the dashboard is open. It paints only the lines that have changed. */
export class Screen {
  readonly size = atom<Size>(terminalSize());
  /** False while another program has the terminal. */
  readonly isShown = atom(false);
  onKeys = (_: Key[]) => {};

  private readonly reader: KeyReader;
  private frame: string[] = [];
  private painted: string[] = [];
  private title = '';
  private flushTimer: NodeJS.Timeout | undefined;
  private scheduledPaint: NodeJS.Immediate | undefined;

  constructor(reader: KeyReader) {
    this.reader = reader;
    const { stdin, stdout } = process;
    process.on('exit', () => this.leave());
    // While another program has the terminal, Ctrl+C and Ctrl+\ are meant for that program.
    exitOnSignals((signal) => this.isShown.get() || (signal !== 'SIGINT' && signal !== 'SIGQUIT'));
    stdin.setEncoding('utf8').on('data', (chunk: string) => this.receive(this.reader.push(chunk)));
    stdout.on('resize', () => this.repaint());
    this.enter();
  }

  show(frame: string): void {
    this.frame = frame.split('\n');
    this.scheduledPaint ??= setImmediate(() => this.paint());
  }

  setTitle(title: string): void {
    this.title = title;
    if (this.isShown.get()) process.stdout.write(`\x1b]2;${title}\x07`);
  }

  copy(text: string): void {
    process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  }

  repaint(): void {
    this.painted = [];
    this.size.set(terminalSize());
    this.show(this.frame.join('\n'));
  }

  /**
   * Hands the terminal to a program until the program exits. With `onMessage`, the program is one of roam's own: its
   * messages go to that function, and its standard error is returned instead of shown.
   */
  async runInTerminal(
    [program = '', ...args]: string[],
    onMessage?: (message: unknown) => void,
  ): Promise<{ code: number | null; errors: string }> {
    this.leave();
    try {
      const child = spawn(program, args, { stdio: onMessage ? ['inherit', 'inherit', 'pipe', 'ipc'] : 'inherit' });
      if (onMessage) child.on('message', onMessage);
      const [[code], errors] = await Promise.all([once(child, 'close'), child.stderr ? text(child.stderr) : '']);
      return { code, errors };
    } finally {
      this.enter();
    }
  }

  suspend(): void {
    this.leave();
    // This returns when the shell resumes the process, or at once if there is no shell with job control.
    process.kill(process.pid, 'SIGTSTP');
    this.enter();
  }

  private enter(): void {
    this.isShown.set(true);
    process.stdin.setRawMode(true).resume();
    process.stdout.write(ENTER);
    this.setTitle(this.title);
    this.repaint();
  }

  private leave(): void {
    if (!this.isShown.get()) return;
    this.isShown.set(false);
    try {
      process.stdout.write(LEAVE);
      process.stdin.setRawMode(false).pause();
    } catch {
      // The terminal has hung up, so there is nothing to restore.
    }
  }

  private receive(keys: Key[]): void {
    this.onKeys(keys);
    clearTimeout(this.flushTimer);
    const { flushDelayMs } = this.reader;
    if (flushDelayMs) this.flushTimer = setTimeout(() => this.receive(this.reader.flush()), flushDelayMs);
  }

  private paint(): void {
    this.scheduledPaint = undefined;
    if (!this.isShown.get()) return;
    const lines = Array.from({ length: this.size.value.rows }, (_, y) => this.frame[y] ?? '');
    const changes = lines
      .map((line, y) => (line === this.painted[y] ? '' : `\x1b[${y + 1}H\x1b[m\x1b[2K${line}`))
      .join('');
    this.painted = lines;
    if (changes) process.stdout.write(`\x1b[?2026h${changes}\x1b[?2026l`);
  }
}
