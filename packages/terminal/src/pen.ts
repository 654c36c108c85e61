import { type Attributes, type Core, HAS_EXTENDED, type Line } from './internals.ts';

// How xterm packs a cell's attributes into its `fg`, `bg` and extended words.
const COLOUR_MODE = 0x3000000;
const COLOUR_16 = 0x1000000;
const COLOUR_RGB = 0x3000000;
const COLOUR = 0x3ffffff;
export const INVERSE = 0x4000000;
const FG_UNDERLINE = 0x10000000;
const BG_PROTECTED = 0x20000000;
const UNDERLINE_STYLE_SHIFT = 26;

/** Each entry is a bit of the word, the SGR parameter that sets it, and its name as a span's style. */
const FG_FLAGS = [
  [0x8000000, 1, 'bold'],
  [0x20000000, 5, undefined],
  [INVERSE, 7, 'inverse'],
  [0x40000000, 8, 'hidden'],
  [0x80000000, 9, 'strike'],
] as const;
export const DIM = 0x8000000;
const BG_FLAGS = [
  [DIM, 2, 'dim'],
  [0x4000000, 3, 'italic'],
  [0x40000000, 53, 'overline'],
] as const;

function colourParameters(word: number, base: 30 | 40): string {
  const mode = word & COLOUR_MODE;
  if (mode === 0) return '';
  if (mode === COLOUR_RGB) return `;${base + 8};2;${(word >> 16) & 255};${(word >> 8) & 255};${word & 255}`;
  if (mode === COLOUR_16) return `;${base + (word & 7) + (word & 8 ? 60 : 0)}`;
  return `;${base + 8};5;${word & 255}`;
}

function underlineColourParameters(word: number): string {
  // SGR 59, which resets the underline's colour, sets every colour bit.
  if ((word & COLOUR_MODE) === 0 || (word & COLOUR) === COLOUR) return '';
  if ((word & COLOUR_MODE) !== COLOUR_RGB) return `;58:5:${word & 255}`;
  return `;58:2::${(word >> 16) & 255}:${(word >> 8) & 255}:${word & 255}`;
}

/** Returns the parameters of the SGR sequence that sets exactly these attributes. */
export function sgrParameters(fg: number, bg: number, underline: number): string {
  let parameters = '0';
  for (const [flag, parameter] of FG_FLAGS) if (fg & flag) parameters += `;${parameter}`;
  for (const [flag, parameter] of BG_FLAGS) if (bg & flag) parameters += `;${parameter}`;
  const style = (underline >> UNDERLINE_STYLE_SHIFT) & 7;
  if (fg & FG_UNDERLINE) parameters += style > 1 ? `;4:${style}` : ';4';
  return parameters + colourParameters(fg, 30) + colourParameters(bg, 40) + underlineColourParameters(underline);
}

/** Returns a colour's palette index or its `#rrggbb`, or undefined for the default colour. */
export function decodeColour(word: number): number | string | undefined {
  const mode = word & COLOUR_MODE;
  if (mode === COLOUR_RGB) return `#${(word & 0xffffff).toString(16).padStart(6, '0')}`;
  return mode === 0 ? undefined : word & 255;
}

export function decodeStyles(fg: number, bg: number) {
  return [
    ...FG_FLAGS.flatMap(([flag, , name]) => (fg & flag && name ? [name] : [])),
    ...BG_FLAGS.flatMap(([flag, , name]) => (bg & flag ? [name] : [])),
    ...(fg & FG_UNDERLINE ? ['underline' as const] : []),
  ];
}

export const cellBackground = (line: Line, x: number) => line.getBg(x) & COLOUR;

/** Whether an erase could have produced this cell: it is empty, and has no attribute except a background colour. */
export function isErased(line: Line, x: number): boolean {
  return !line.hasContent(x) && line.getFg(x) === 0 && (line.getBg(x) & ~COLOUR) === 0;
}

/** Tracks the attributes that a receiving terminal has set. Each method returns the sequences that change them. */
export class Pen {
  private fg = 0;
  private bg = 0;
  private underline = 0;
  private link = 0;
  private readonly core: Core;

  constructor(core: Core) {
    this.core = core;
  }

  toCell(line: Line, x: number): string {
    const bg = line.getBg(x);
    if (!(bg & HAS_EXTENDED)) return this.to(line.getFg(x), bg, 0, 0);
    const { _ext, _urlId } = line.getExtended(x);
    return this.to(line.getFg(x), bg, _ext, _urlId);
  }

  toAttributes({ fg, bg, extended }: Attributes): string {
    return this.to(fg, bg, extended._ext, extended._urlId);
  }

  toBackground(colour: number): string {
    return this.to(0, colour, 0, 0);
  }

  reset(): string {
    return this.to(0, 0, 0, 0);
  }

  private to(fg: number, bgWord: number, underline: number, link: number): string {
    const bg = bgWord & ~HAS_EXTENDED;
    let out = '';
    if (fg !== this.fg || bg !== this.bg || underline !== this.underline) {
      out = `\x1b[${sgrParameters(fg, bg, underline)}m`;
      // SGR 0 ends protection from erasing in xterm but not in other terminals, so protection is always set explicitly.
      if ((bg | this.bg) & BG_PROTECTED) out += `\x1b[${bg & BG_PROTECTED ? 1 : 0}"q`;
    }
    if (link !== this.link) {
      const target = this.core._oscLinkService.getLinkData(link);
      out += `\x1b]8;${target?.id ? `id=${target.id}` : ''};${target?.uri ?? ''}\x1b\\`;
    }
    this.fg = fg;
    this.bg = bg;
    this.underline = underline;
    this.link = link;
    return out;
  }
}
