import { predictedScreen } from '@roam/terminal/input-line';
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
    element.style.font = `${fontSize}px / ${cell.height}px ${fontFamily}`;
    element.style.translate = `${prediction.x * cell.width}px ${prediction.y * cell.height}px`;
    element.replaceChildren(...drawCells(prediction, cell.width));
  }
}

function drawCells({ x, cells, style: { fg, bg }, caret, caretX }: Prediction, cellWidth: number): HTMLElement[] {
  const palette = PALETTES[theme.get()];
  return cells.flatMap((text, index) => {
    if (text === '') return [];
    const isCaret = caret !== 'hidden' && x + index === caretX;
    const styles = [...decodeStyles(fg, bg), ...(isCaret ? ['inverse' as const] : [])];
    const look = spanStyle({ text, foreground: decodeColour(fg), background: decodeColour(bg), styles }, palette);
    const span = document.createElement('span');
    span.textContent = text;
    Object.assign(span.style, look, {
      width: `${cellWidth * (cells[index + 1] === '' ? 2 : 1)}px`,
      color: look?.color ?? palette.foreground,
      background: look?.background ?? palette.background,
    });
    return span;
  });
}
