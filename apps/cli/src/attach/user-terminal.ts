import { EventEmitter } from 'node:events';
import { RoamError } from '@roam/protocol/errors';
import type { InputKind, Palette, Size } from '@roam/protocol/terminal';
import { endOnSignals, ownSize, RESTORE_TITLE, SAVE_TITLE } from '../terminal/tty.ts';
import { Receipts } from './draw-acks.ts';
import { InputParser, type Parsed } from './input-parser.ts';
import { BorrowedState } from './mode-tracker.ts';

/** A question that every terminal answers, once it has drawn what came before. */
const WHO_ARE_YOU = '\x1b[c';
const COLOUR_QUESTIONS = '\x1b]10;?\x07\x1b]11;?\x07';
const ANSWER_MS = 300;

/** Node's raw mode still adds a return to each line feed. A vertical tab moves down the same way, and is left alone. */
const BARE_LINE_FEED = /(?<![\r\n])\n+/g;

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
  readonly parser: InputParser;
  readonly receipts = new Receipts(() => process.stdout.write(WHO_ARE_YOU));

  private readonly borrowed = new BorrowedState(() => this.size);
  private readonly colours: Partial<Palette> = {};
  /** What was typed before there was a session to give it to. */
  private typeAhead: Parsed[] | undefined = [];
  private onAnswered = () => {};
  private patience: NodeJS.Timeout | undefined;
  private hasAnswered = false;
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
    endOnSignals();

    process.stdin.setRawMode(true);
    process.stdin.on('data', (chunk: Buffer) => this.receive(this.parser.push(chunk)));
    process.stdout.on('resize', () => this.emit('resize'));
    process.stdout.write(SAVE_TITLE + COLOUR_QUESTIONS + WHO_ARE_YOU);
    this.answered = new Promise((resolve) => {
      this.onAnswered = resolve;
      setTimeout(resolve, ANSWER_MS);
    });
  }

  get size(): Size {
    return ownSize();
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
    const text = this.borrowed.pass(Buffer.from(output).toString('latin1'));
    process.stdout.write(
      text.replace(BARE_LINE_FEED, ({ length }) => '\v'.repeat(length)),
      'latin1',
    );
    this.receipts.wrote(text.length);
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
      process.stdin.setRawMode(false).pause().removeAllListeners('data');
    } catch {
      // It has hung up.
    }
    this.isRestored = true;
  }

  private receive(parsed: Parsed[]): void {
    for (const item of parsed) {
      if (item.type === 'answered') this.hearAnswer();
      else if (item.type === 'colour') this.learnColour(item.slot, item.colour);
      else if (this.typeAhead) this.typeAhead.push(item);
      else if (item.type === 'input') this.emit('input', item.kind, item.bytes);
      else this.emit('detach');
    }
    clearTimeout(this.patience);
    const { patienceMs } = this.parser;
    if (patienceMs) this.patience = setTimeout(() => this.receive(this.parser.flush()), patienceMs);
  }

  private hearAnswer(): void {
    if (this.hasAnswered) this.receipts.answered();
    else this.receipts.isEnabled = Boolean(process.env.SSH_CONNECTION);
    this.hasAnswered = true;
    this.onAnswered();
  }

  private learnColour(slot: 'foreground' | 'background', colour: string): void {
    this.colours[slot] = colour;
    const { foreground, background } = this.colours;
    if (!foreground || !background) return;
    this.palette = { foreground, background };
    this.emit('palette', this.palette);
  }
}
