import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { Store } from '@roam/dashboard/store';
import type { Size } from '@roam/protocol/terminal';
import { endOnSignals, ownSize, RESTORE_TITLE, SAVE_TITLE } from '../terminal/tty.ts';
import { type Key, KeyReader } from './keys.ts';

/** The alternate screen, no cursor, no wrapping, bracketed paste, and kitty's keys, which tell Shift+Enter from Enter. */
const ENTER = `${SAVE_TITLE}\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[>1u`;
const LEAVE = `\x1b[<u\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l${RESTORE_TITLE}`;

/** The user's terminal while the dashboard has it. It paints only the lines that have changed. */
export class Screen {
  readonly size = new Store<Size>(ownSize());
  /** False while another program has the terminal. */
  isShown = false;
  onKeys = (_: Key[]) => {};

  private readonly reader = new KeyReader();
  private frame: string[] = [];
  private painted: string[] = [];
  private title = '';
  private patience: NodeJS.Timeout | undefined;
  private painting: NodeJS.Immediate | undefined;

  constructor() {
    const { stdin, stdout } = process;
    process.on('exit', () => this.leave());
    // While another program has the terminal, Ctrl+C and Ctrl+\ are meant for that.
    endOnSignals((signal) => this.isShown || (signal !== 'SIGINT' && signal !== 'SIGQUIT'));
    stdin.setEncoding('utf8').on('data', (chunk: string) => this.receive(this.reader.push(chunk)));
    stdout.on('resize', () => this.repaint());
    this.enter();
  }

  show(frame: string): void {
    this.frame = frame.split('\n');
    this.painting ??= setImmediate(() => this.paint());
  }

  setTitle(title: string): void {
    this.title = title;
    if (this.isShown) process.stdout.write(`\x1b]2;${title}\x07`);
  }

  copy(text: string): void {
    process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  }

  repaint(): void {
    this.painted = [];
    this.size.set(ownSize());
    this.show(this.frame.join('\n'));
  }

  /** Gives the terminal to a program until that ends. With `hearsErrors`, what it complains of is returned. */
  async lend(
    [program = '', ...args]: string[],
    hearsErrors: boolean,
  ): Promise<{ code: number | null; errors: string }> {
    this.leave();
    try {
      const child = spawn(program, args, { stdio: ['inherit', 'inherit', hearsErrors ? 'pipe' : 'inherit'] });
      const [[code], errors] = await Promise.all([once(child, 'exit'), child.stderr ? text(child.stderr) : '']);
      return { code, errors };
    } finally {
      this.enter();
    }
  }

  suspend(): void {
    this.leave();
    // This returns once the shell has brought it back, or at once if no shell could.
    process.kill(process.pid, 'SIGTSTP');
    this.enter();
  }

  private enter(): void {
    this.isShown = true;
    process.stdin.setRawMode(true).resume();
    process.stdout.write(ENTER);
    this.setTitle(this.title);
    this.repaint();
  }

  private leave(): void {
    if (!this.isShown) return;
    this.isShown = false;
    try {
      process.stdout.write(LEAVE);
      process.stdin.setRawMode(false).pause();
    } catch {
      // It has hung up.
    }
  }

  private receive(keys: Key[]): void {
    this.onKeys(keys);
    clearTimeout(this.patience);
    const { patienceMs } = this.reader;
    if (patienceMs) this.patience = setTimeout(() => this.receive(this.reader.flush()), patienceMs);
  }

  private paint(): void {
    this.painting = undefined;
    if (!this.isShown) return;
    const lines = Array.from({ length: this.size.value.rows }, (_, y) => this.frame[y] ?? '');
    const changes = lines
      .map((line, y) => (line === this.painted[y] ? '' : `\x1b[${y + 1}H\x1b[m\x1b[2K${line}`))
      .join('');
    this.painted = lines;
    if (changes) process.stdout.write(`\x1b[?2026h${changes}\x1b[?2026l`);
  }
}
