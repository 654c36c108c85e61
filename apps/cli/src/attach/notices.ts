import type { Display } from './display.ts';

const BRIEF_MS = 5000;

/** Chooses the notice in the corner. A brief notice comes before a lasting one, which returns afterwards. */
export class Notices {
  private brief = '';
  private lasting = '';
  private timer: NodeJS.Timeout | undefined;
  private readonly display: Pick<Display, 'setNotice'>;

  constructor(display: Pick<Display, 'setNotice'>) {
    this.display = display;
  }

  showBriefly(text: string): void {
    this.brief = text;
    clearTimeout(this.timer);
    if (text) this.timer = setTimeout(() => this.showBriefly(''), BRIEF_MS);
    void this.display.setNotice(text || this.lasting);
  }

  /** Shows a notice until it is set to the empty string. It replaces a brief notice, which is older. */
  showLasting(text: string): void {
    if (text === this.lasting) return;
    this.lasting = text;
    if (text || !this.brief) this.showBriefly('');
  }
}
