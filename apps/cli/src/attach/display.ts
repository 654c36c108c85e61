import { NO_BYTES } from '@roam/protocol/frames';
import type { SnapshotHeader } from '@roam/protocol/sockets';
import { type Size, sameSize } from '@roam/protocol/terminal';
import type { Predictor } from '@roam/terminal/prediction/predictor';
import pLimit from 'p-limit';
import { loadOnce } from '../server/load-once.ts';
import { DirectView } from './direct-view.ts';
import { CLEAR_SCREEN } from './mode-tracker.ts';
import { NO_OVERLAY, type Overlay, type View } from './overlay.ts';
import { ScreenCopy } from './screen-copy.ts';
import type { UserTerminal } from './user-terminal.ts';

export const loadCroppedView = loadOnce(() => import('./cropped-view.ts'));
export const loadOverlayParts = loadOnce(() => import('./overlay-parts.ts'));

/** The session that a snapshot comes from. */
export interface ScreenSource {
  /** Yields the lines to print into the user's scrollback first. `inSnapshot` has those that the snapshot cannot print itself. */
  history(header: SnapshotHeader, inSnapshot: string): AsyncIterable<string> | Iterable<string>;
  /** The line that marks where output was skipped. */
  skippedNote(): string;
  /** Sequences to send before the snapshot, which the snapshot may override. */
  preamble(): string;
  /** Asks for a new snapshot. Returns false if there is no connection. */
  repaint(): boolean;
  predictor?: Predictor;
}

/**
 * Draws sessions on the user's terminal, one after another, and roam's overlays over them. If the sizes match, output
 * goes through a `DirectView`, and otherwise through a `CroppedView`.
 */
export class Display {
  /** Undefined while the terminal still shows the user's own text. */
  private view: View | undefined;
  private source: ScreenSource | undefined;
  private notice = '';
  private panel: ((size: Size) => Overlay) | undefined;
  private parts: typeof import('./overlay-parts.ts') | undefined;
  /** Drawing steps run in order, because a step may wait for code to load or for history. */
  private readonly inOrder = pLimit(1);
  private readonly terminal: UserTerminal;

  constructor(terminal: UserTerminal) {
    this.terminal = terminal;
  }

  snapshot(source: ScreenSource, header: SnapshotHeader, bytes: Uint8Array): Promise<void> {
    return this.inOrder(async () => {
      const { terminal } = this;
      const module = sameSize(header, terminal.size) ? undefined : await loadCroppedView();
      const isSkip = header.reason === 'skipped' && this.view instanceof DirectView;
      this.clearScreen(isSkip ? source.skippedNote() : undefined);
      this.source = source;

      const cropped = module && new module.CroppedView(terminal, header, bytes);
      if (header.reason === 'attach') await this.print(source.history(header, cropped?.history() ?? ''));
      terminal.draw(source.preamble());
      if (cropped) cropped.paint();
      else terminal.draw(bytes);
      this.view = cropped ?? this.directView(header, bytes);
      await this.draw(NO_BYTES);
    });
  }

  /** Shows an empty screen with the terminal's own modes, while there is no session to show. */
  blank(): Promise<void> {
    return this.inOrder(() => {
      this.clearScreen();
      this.terminal.resetTitleAndFolder();
      this.source = undefined;
      this.view = this.directView(this.terminal.size, NO_BYTES);
      return this.draw(NO_BYTES);
    });
  }

  output(bytes: Uint8Array): Promise<void> {
    return this.inOrder(() => this.draw(bytes));
  }

  /** Draws the overlays again, after something that they show has changed. */
  refresh(): Promise<void> {
    return this.output(NO_BYTES);
  }

  /** Shows a notice in the top right corner, or takes it away if `text` is empty. */
  setNotice(text: string): Promise<void> {
    this.notice = text;
    return this.refresh();
  }

  setPanel(panel: ((size: Size) => Overlay) | undefined): Promise<void> {
    this.panel = panel;
    return this.refresh();
  }

  /** Tells a predictor of keys, in their place among the output. */
  predict(predictor: Predictor, keys: string, wasTyped: Promise<boolean>): Promise<void> {
    return this.inOrder(async () => {
      const isReady = predictor.needsScreen && predictor === this.source?.predictor && (await this.prepareOverlay());
      predictor.typed(isReady ? this.view?.predictedScreen : undefined, keys, wasTyped);
      await this.draw(NO_BYTES);
    });
  }

  translateMouse(reports: Buffer): Buffer {
    return this.view?.translateMouse?.(reports) ?? reports;
  }

  /** Takes the overlays away, and resolves once everything is drawn. With `clears`, it leaves the screen blank. */
  finish(clears: boolean): Promise<void> {
    return this.inOrder(() => {
      if (clears && this.view) this.clearScreen();
      this.closeView();
    });
  }

  private directView(size: Size, snapshot: Uint8Array): View {
    return new DirectView(this.terminal, new ScreenCopy(size, snapshot, () => this.parts?.Emulator));
  }

  private closeView(): void {
    this.view?.close();
    this.view = undefined;
  }

  /**
   * Two kinds of screen are scrolled into the user's scrollback first: their own text, and the last output before a
   * skip. Any other screen is erased, since the session's history has it.
   */
  private clearScreen(skippedNote?: string): void {
    const { terminal } = this;
    const { rows } = terminal.size;
    const isUsersOwn = !this.view;
    this.closeView();
    terminal.resetModes();
    if (skippedNote) terminal.draw(`\r\n\x1b[J${skippedNote}\r${'\n'.repeat(rows)}`);
    if (isUsersOwn) terminal.draw(`\r${'\n'.repeat(rows - 1)}`);
    terminal.draw(CLEAR_SCREEN);
  }

  /** Prints lines into the user's scrollback. The screen must be blank before, and is blank again afterwards. */
  private async print(history: AsyncIterable<string> | Iterable<string>): Promise<void> {
    const { terminal } = this;
    let hasPrinted = false;
    for await (const lines of history) {
      terminal.draw(lines.replaceAll('\n', '\r\n'));
      hasPrinted ||= lines !== '';
    }
    if (hasPrinted) terminal.draw('\n'.repeat(terminal.size.rows - 1) + CLEAR_SCREEN);
  }

  private async draw(output: Uint8Array): Promise<void> {
    const hasOverlay = this.notice !== '' || this.panel !== undefined || this.source?.predictor?.isWaiting;
    const isReady = hasOverlay && (await this.prepareOverlay());
    this.view?.write(output, () => (isReady ? this.overlay() : NO_OVERLAY));
  }

  /** Returns false if the overlay must wait for a snapshot, because what it would cover is not known for certain. */
  private async prepareOverlay(): Promise<boolean> {
    this.parts ??= await loadOverlayParts();
    return !this.view || this.view.isExact || !this.source?.repaint();
  }

  private overlay(): Overlay {
    const { parts, notice, terminal } = this;
    if (!parts) return NO_OVERLAY;
    const predictor = this.source?.predictor;
    const screen = predictor?.isWaiting && this.view?.predictedScreen;
    if (screen) predictor.observe(screen);
    const prediction = screen && predictor.prediction;
    const layers = [
      prediction && parts.predictionOverlay(prediction),
      notice && parts.noticeOverlay(notice, terminal.size),
      this.panel?.(terminal.size),
    ].filter((layer) => typeof layer === 'object');
    return {
      patches: layers.flatMap(({ patches }) => patches),
      cursor: layers.findLast(({ cursor }) => cursor)?.cursor,
    };
  }
}
