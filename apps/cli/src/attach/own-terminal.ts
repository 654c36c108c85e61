import { EventEmitter } from 'node:events';
import { RoamError } from '@roam/protocol/errors';
import { DEFAULT_SIZE, type InputKind, type Palette, type Size } from '@roam/protocol/terminal';
import { BorrowedState } from './borrowed-state.ts';
import { InputParser, type Parsed } from './input-parser.ts';

/** Text colour, background colour, and then a question that every terminal answers, which marks the end. */
const QUESTIONS = '\x1b]10;?\x07\x1b]11;?\x07\x1b[c';
const ANSWER_MS = 300;

const SAVE_TITLE = '\x1b[22;0t';
const RESTORE_TITLE = '\x1b[23;0t';
const ENDING_SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGUSR2: 12, SIGALRM: 14, SIGTERM: 15 };

interface Events {
  input: [kind: InputKind, bytes: Buffer];
  detach: [];
  palette: [palette: Palette];
  resize: [];
}

/** The user's own terminal, taken over for a session, and given back however the process ends. */
export class OwnTerminal extends EventEmitter<Events> {
  palette: Palette | undefined;
  /** Resolves once the terminal has said what it will about its colours. */
  readonly answered: Promise<void>;

  private readonly borrowed = new BorrowedState(() => this.size);
  private readonly parser: InputParser;
  private readonly colours: Partial<Palette> = {};
  /** What was typed before there was a session to give it to. */
  private typeAhead: Parsed[] | undefined = [];
  private onAnswered = () => {};
  private patience: NodeJS.Timeout | undefined;
  private hasDrawn = false;
  private isRestored = false;

  constructor(detachLetter: string) {
    super();
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      throw new RoamError(
        'refused',
        'Attaching needs a terminal.',
        'Over SSH, use `ssh -t`. In a script, use `roam logs -f` and `roam keys`.',
      );
    }
    this.parser = new InputParser(detachLetter);
    process.on('exit', () => this.restore());
    for (const [signal, number] of Object.entries(ENDING_SIGNALS)) process.on(signal, () => process.exit(128 + number));
    // The terminal itself is gone.
    for (const event of ['end', 'error']) process.stdin.on(event, () => process.exit(1));

    process.stdin.setRawMode(true);
    process.stdin.on('data', (chunk: Buffer) => this.receive(this.parser.push(chunk)));
    process.stdout.on('resize', () => this.emit('resize'));
    process.stdout.write(SAVE_TITLE + QUESTIONS);
    this.answered = new Promise((resolve) => {
      this.onAnswered = resolve;
      setTimeout(resolve, ANSWER_MS);
    });
  }

  /** A terminal that does not know its size reports zero. */
  get size(): Size {
    return { cols: process.stdout.columns || DEFAULT_SIZE.cols, rows: process.stdout.rows || DEFAULT_SIZE.rows };
  }

  startInput(): void {
    const typed = this.typeAhead ?? [];
    this.typeAhead = undefined;
    this.receive(typed);
  }

  /** Draws a session's output. A terminal takes writes synchronously, so it is drawn on return. */
  draw(output: Uint8Array | string): void {
    if (this.isRestored) return;
    this.hasDrawn = true;
    process.stdout.write(this.borrowed.pass(Buffer.from(output).toString('latin1')), 'latin1');
  }

  /** Undoes every mode that the session has set. */
  resetModes(): void {
    if (!this.isRestored) process.stdout.write(this.borrowed.undo());
  }

  restore(): void {
    if (this.isRestored) return;
    try {
      if (this.hasDrawn) process.stdout.write(`${this.borrowed.undo()}\r\n\x1b[J`);
      process.stdout.write(RESTORE_TITLE);
      process.stdin.setRawMode(false).pause();
    } catch {
      // It has hung up.
    }
    this.isRestored = true;
  }

  private receive(parsed: Parsed[]): void {
    for (const item of parsed) {
      if (item.type === 'answered') this.onAnswered();
      else if (item.type === 'colour') this.learnColour(item.slot, item.colour);
      else if (this.typeAhead) this.typeAhead.push(item);
      else if (item.type === 'input') this.emit('input', item.kind, item.bytes);
      else this.emit('detach');
    }
    clearTimeout(this.patience);
    const { patienceMs } = this.parser;
    if (patienceMs) this.patience = setTimeout(() => this.receive(this.parser.flush()), patienceMs);
  }

  private learnColour(slot: 'foreground' | 'background', colour: string): void {
    this.colours[slot] = colour;
    const { foreground, background } = this.colours;
    if (!foreground || !background) return;
    this.palette = { foreground, background };
    this.emit('palette', this.palette);
  }
}
