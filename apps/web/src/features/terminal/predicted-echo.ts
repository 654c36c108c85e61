import { type CellStyle, predictedScreen } from '@roam/terminal/input-line';
import { decodeColour, decodeStyles } from '@roam/terminal/pen';
import { type Prediction, Predictor } from '@roam/terminal/prediction/predictor';
import type { Terminal } from '@xterm/xterm';
import { PALETTES } from '../../ui/palettes.ts';
import { theme } from '../../ui/theme.ts';
import { spanStyle } from '../history/span-style.ts';
import './predicted-echo.css';

/** On a slow link, shows typed keys before their echo arrives. They are an element over the terminal, whose cells stay as they are. */
export class PredictedEcho {
  private readonly predictor = new Predictor(() => this.draw());
  private readonly element = document.createElement('div');
  private readonly terminal: Terminal;

  constructor(terminal: Terminal) {
    this.terminal = terminal;
    this.element.className = 'predicted-echo';
    this.element.ariaHidden = 'true';
    terminal.screenElement?.append(this.element);
    terminal.onWriteParsed(() => this.predictor.observe(predictedScreen(terminal)));
    // xterm draws in the next frame. A prediction that went away before then would make its character blink.
    terminal.onRender(() => this.draw());
  }

  typed(keys: string, wasTyped: Promise<boolean>): void {
    this.predictor.typed(predictedScreen(this.terminal), keys, wasTyped);
    this.draw();
  }

  forget(): void {
    this.predictor.forget();
    this.draw();
  }

  private draw(): void {
    const { element, terminal } = this;
    const { prediction } = this.predictor;
    const { baseY, viewportY } = terminal.buffer.active;
    const cell = terminal.dimensions?.css.cell;
    if (!prediction || !cell || viewportY !== baseY) {
      if (element.hasChildNodes()) element.replaceChildren();
      return;
    }
    const { fontSize, fontFamily } = terminal.options;
    const left = prediction.x * cell.width;
    // The element covers whole pixels, or the edges of the real cursor would show beside it.
    Object.assign(element.style, {
      font: `${fontSize}px / ${cell.height}px ${fontFamily}`,
      translate: `${Math.floor(left)}px ${prediction.y * cell.height}px`,
      padding: `0 1px 0 ${left % 1}px`,
      background: cellStyle(prediction.style, false).background,
    });
    element.replaceChildren(...drawCells(prediction, cell.width));
  }
}

function cellStyle({ fg, bg }: CellStyle, isCaret: boolean) {
  const palette = PALETTES[theme.get()];
  const styles = [...decodeStyles(fg, bg), ...(isCaret ? ['inverse' as const] : [])];
  const style = spanStyle({ text: '', foreground: decodeColour(fg), background: decodeColour(bg), styles }, palette);
  return { ...style, color: style?.color ?? palette.foreground, background: style?.background ?? palette.background };
}

function drawCells({ x, cells, style, caret, caretX }: Prediction, cellWidth: number): HTMLElement[] {
  return cells.flatMap((text, index) => {
    if (text === '') return [];
    const span = document.createElement('span');
    span.textContent = text;
    const width = `${cellWidth * (cells[index + 1] === '' ? 2 : 1)}px`;
    Object.assign(span.style, cellStyle(style, caret !== 'hidden' && x + index === caretX), { width });
    return span;
  });
}
