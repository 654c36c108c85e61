import type { SnapshotHeader } from '@roam/protocol/sockets';
import { sameSize } from '@roam/protocol/terminal';
import pLimit from 'p-limit';
import { quote } from 'shlex';
import { escapeControls } from '../output/print.ts';
import type { CroppedView } from './cropped-view.ts';
import { CLEAR_SCREEN } from './mode-tracker.ts';
import type { UserTerminal } from './user-terminal.ts';

/** Reads the lines that were above the screen at an output offset. */
type HistorySource = (offset: number) => AsyncIterable<string>;

const skippedNote = (sessionName: string) =>
  `[roam: output was skipped here; \`roam logs ${escapeControls(quote(sessionName))} --all\` has it]`;

/**
 * Draws a session on the user's terminal. If their sizes match, output passes through unchanged. Otherwise it goes
 * through a `CroppedView`.
 */
export class Display {
  cropped: CroppedView | undefined;

  /** Drawing steps run in order, because a step may wait for the emulator's code to load or for history. */
  private readonly inOrder = pLimit(1);
  private noticeWidth = 0;
  private readonly terminal: UserTerminal;
  private readonly sessionName: () => string;
  private readHistory: HistorySource | undefined;

  /** Without `readHistory`, history comes only from the first snapshot. */
  constructor(terminal: UserTerminal, sessionName: () => string, readHistory?: HistorySource) {
    this.readHistory = readHistory;
    this.terminal = terminal;
    this.sessionName = sessionName;
  }

  snapshot(header: SnapshotHeader, bytes: Uint8Array): Promise<void> {
    return this.inOrder(async () => {
      const { terminal } = this;
      const view = sameSize(header, terminal.size) ? undefined : await import('./cropped-view.ts');
      this.cropped?.close();
      terminal.resetModes();

      // Scroll the current screen into the user's scrollback. It holds their own text, or the last output before a
      // skip.
      const { rows } = terminal.size;
      if (header.reason === 'skipped' && !this.cropped)
        terminal.draw(`\r\n\x1b[J${skippedNote(this.sessionName())}\r${'\n'.repeat(rows)}`);
      if (header.reason === 'attach') terminal.draw(`\r${'\n'.repeat(rows - 1)}`);
      terminal.draw(CLEAR_SCREEN);
      this.noticeWidth = 0;

      this.cropped = view && new view.CroppedView(terminal, header, bytes);
      if (header.reason === 'attach') await this.printHistory(header.offset);
      if (this.cropped) this.cropped.paint();
      else terminal.draw(bytes);
    });
  }

  output(bytes: Uint8Array): Promise<void> {
    return this.inOrder(() => (this.cropped ? this.cropped.write(bytes) : this.terminal.draw(bytes)));
  }

  /**
   * Shows a notice in the top right corner, or erases it if `text` is empty. A snapshot must follow, to restore the
   * text underneath.
   */
  notice(text: string): Promise<void> {
    return this.inOrder(() => {
      const { cols } = this.terminal.size;
      const label = text && ` ${text} `.slice(0, cols - 1);
      const corner = (width: number) => `\x1b[1;${Math.max(cols - width, 1)}H`;
      const blank = this.noticeWidth > 0 ? `${corner(this.noticeWidth)}\x1b[${this.noticeWidth}X` : '';
      this.terminal.draw(`\x1b7\x1b[0m\x1b(B\x0f${blank}${corner(label.length)}\x1b[7m${label}\x1b8`);
      this.noticeWidth = label.length;
    });
  }

  /** Resolves once everything is drawn. */
  finish(): Promise<void> {
    if (this.noticeWidth > 0) this.notice('');
    return this.inOrder(() => this.cropped?.close());
  }

  stopHistory(): void {
    this.readHistory = undefined;
  }

  /** Prints history into the user's scrollback. The screen must be blank before, and is blank again afterwards. */
  private async printHistory(offset: number): Promise<void> {
    const { terminal, readHistory } = this;
    let hasPrinted = false;
    for await (const lines of readHistory?.(offset) ?? [this.cropped?.history() ?? '']) {
      terminal.draw(lines.replaceAll('\n', '\r\n'));
      hasPrinted ||= lines !== '';
      if (!this.readHistory) break;
    }
    if (hasPrinted) terminal.draw('\n'.repeat(terminal.size.rows - 1) + CLEAR_SCREEN);
  }
}
