import { EventEmitter } from 'node:events';
import { homedir } from 'node:os';
import { RoamError } from '@roam/protocol/errors';
import type { InputKind, Palette, Size } from '@roam/protocol/terminal';
import { exitOnSignals, RESTORE_TITLE, SAVE_TITLE, terminalSize } from '../terminal/tty.ts';
import { DrawAcks } from './draw-acks.ts';
import { InputParser, type ParsedInput, type ShortcutAction } from './input-parser.ts';
import { localFolderReport } from './local-folder.ts';
import { ModeTracker } from './mode-tracker.ts';

/** Every terminal replies to this query, and only after it has processed all earlier output. */
const DEVICE_ATTRIBUTES_QUERY = '\x1b[c';
const COLOUR_QUERIES = '\x1b]10;?\x07\x1b]11;?\x07';
const REPLY_TIMEOUT_MS = 300;

/**
 * Even in raw mode, Node's terminal adds a carriage return to each line feed. So bare line feeds are written as
 * vertical tabs, which move down in the same way and are not changed.
 */
const BARE_LINE_FEED = /(?<![\r\n])\n+/g;

interface Events {
  input: [kind: InputKind, bytes: Buffer];
  shortcut: [action: ShortcutAction, bytes: Buffer];
  palette: [palette: Palette];
  resize: [];
}

/** The user's terminal while it is attached to a session. Its state is restored however the process ends. */
export class UserTerminal extends EventEmitter<Events> {
  palette: Palette | undefined;
  /** Resolves once the terminal has replied to the colour queries, or has had enough time to. */
  readonly ready: Promise<void>;
  readonly parser = new InputParser();
  readonly drawAcks = new DrawAcks(() => process.stdout.write(DEVICE_ATTRIBUTES_QUERY));

  private readonly modes = new ModeTracker(() => this.size);
  private readonly colours: Partial<Palette> = {};
  /** Input that was typed before the session or the switcher was ready for it. */
  private typeAhead: ParsedInput[] | undefined = [];
  private onReady = () => {};
  private flushTimer: NodeJS.Timeout | undefined;
  private hasReplied = false;
  private hasDrawn = false;
  private isRestored = false;

  constructor() {
    super();
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      throw new RoamError(
        'refused',
        'Attaching needs a terminal.',
        'Over SSH, use `ssh -t`. In a script, use `roam logs -f` and `roam keys`.',
      );
    }
    process.on('exit', () => this.restore());
    exitOnSignals();

    process.stdin.setRawMode(true);
    process.stdin.on('data', (chunk: Buffer) => this.receive(this.parser.push(chunk)));
    process.stdout.on('resize', () => this.emit('resize'));
    process.stdout.write(SAVE_TITLE + COLOUR_QUERIES + DEVICE_ATTRIBUTES_QUERY);
    this.ready = new Promise((resolve) => {
      this.onReady = resolve;
      setTimeout(resolve, REPLY_TIMEOUT_MS);
    });
  }

  get size(): Size {
    return terminalSize();
  }

  /** Keeps all input until `startInput` is called. */
  holdInput(): void {
    this.typeAhead ??= [];
  }

  startInput(): void {
    const typed = this.typeAhead ?? [];
    this.typeAhead = undefined;
    this.receive(typed);
  }

  /**
   * Draws a session's output. Writes to a terminal are synchronous, so the output has been written when this returns.
   */
  draw(output: Uint8Array | string): void {
    if (this.isRestored) return;
    this.hasDrawn = true;
    const text = this.modes.track(Buffer.from(output).toString('latin1'));
    process.stdout.write(
      text.replace(BARE_LINE_FEED, ({ length }) => '\v'.repeat(length)),
      'latin1',
    );
    this.drawAcks.recordWrite(text.length);
  }

  /** Undoes every mode that the session has set. */
  resetModes(): void {
    if (!this.isRestored) process.stdout.write(this.modes.undo());
  }

  /** Brings back the title and the folder from before the attach, so that one session's do not stay on for the next. */
  resetTitleAndFolder(): void {
    if (!this.isRestored) process.stdout.write(this.ownFolderReport() + RESTORE_TITLE + SAVE_TITLE);
  }

  restore(startsNewLine = true): void {
    if (this.isRestored) return;
    try {
      if (this.hasDrawn) process.stdout.write(`${this.modes.undo()}${startsNewLine ? '\r\n' : ''}\x1b[J`);
      process.stdout.write(this.ownFolderReport() + RESTORE_TITLE);
      process.stdin.setRawMode(false).pause().removeAllListeners('data');
    } catch {
      // The terminal has hung up, so there is nothing to restore.
    }
    this.isRestored = true;
  }

  private ownFolderReport(): string {
    return this.modes.hasReportedFolder ? localFolderReport(process.env.PWD ?? homedir()) : '';
  }

  private receive(parsed: ParsedInput[]): void {
    for (const item of parsed) {
      if (item.type === 'device-attributes') this.handleDeviceAttributes();
      else if (item.type === 'colour') this.recordColour(item.slot, item.colour);
      else if (this.typeAhead) this.typeAhead.push(item);
      else if (item.type === 'input') this.emit('input', item.kind, item.bytes);
      else this.emit('shortcut', item.action, item.bytes);
    }
    clearTimeout(this.flushTimer);
    const { flushDelayMs } = this.parser;
    if (flushDelayMs) this.flushTimer = setTimeout(() => this.receive(this.parser.flush()), flushDelayMs);
  }

  /**
   * The first reply is to the query at start-up, and shows that the terminal replies at all. Later replies acknowledge
   * drawn output.
   */
  private handleDeviceAttributes(): void {
    if (this.hasReplied) this.drawAcks.recordReply();
    else this.drawAcks.isEnabled = Boolean(process.env.SSH_CONNECTION);
    this.hasReplied = true;
    this.onReady();
  }

  private recordColour(slot: 'foreground' | 'background', colour: string): void {
    this.colours[slot] = colour;
    const { foreground, background } = this.colours;
    if (!foreground || !background) return;
    this.palette = { foreground, background };
    this.emit('palette', this.palette);
  }
}
