import type { Span } from '@roam/protocol/history';
import { type Palette, standardColour } from '@roam/protocol/terminal';
import type { CSSProperties } from 'react';
import { MINIMUM_CONTRAST } from '../xterm/metrics.ts';

type Channels = number[];

const CUBE_START = 16;
const LINES = { underline: 'underline', overline: 'overline', strike: 'line-through' };

const fromHex = (colour: string): Channels => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

function toChannels(colour: number | string, { ansi = [], foreground }: Palette): Channels {
  if (typeof colour === 'string') return fromHex(colour);
  if (colour < CUBE_START) return fromHex(ansi[colour] ?? foreground);
  return standardColour(colour);
}

/** Returns WCAG's relative luminance, plus the 0.05 that its contrast ratio adds. */
function brightness(channels: Channels): number {
  const [red = 0, green = 0, blue = 0] = channels.map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

/** Moves the text's colour towards black or white until it has enough contrast, as the live terminal does. */
function ensureContrast(text: Channels, backdrop: Channels): Channels {
  const backdropBrightness = brightness(backdrop);
  const goal = backdropBrightness > 0.25 ? 0 : 255;
  let moved = text;
  while (Math.max(brightness(moved) / backdropBrightness, backdropBrightness / brightness(moved)) < MINIMUM_CONTRAST)
    moved = moved.map((value) => value + (goal - value) / 10);
  return moved;
}

/** Returns the CSS that makes a span look as it does in xterm. */
export function spanStyle({ foreground, background, styles = [] }: Span, palette: Palette): CSSProperties | undefined {
  if (foreground === undefined && background === undefined && styles.length === 0) return undefined;
  const has = (style: (typeof styles)[number]) => styles.includes(style);
  const isBrightened = has('bold') && typeof foreground === 'number' && foreground < 8;
  const colours = [
    isBrightened ? foreground + 8 : (foreground ?? palette.foreground),
    background ?? palette.background,
  ];
  const [text = [], backdrop = []] = (has('inverse') ? colours.reverse() : colours).map((colour) =>
    toChannels(colour, palette),
  );
  // Any fainter, and dim text in the default colour has too little contrast in the light theme.
  let opacity = has('dim') ? 0.7 : 1;
  if (has('hidden')) opacity = 0;
  return {
    color: `rgb(${ensureContrast(text, backdrop).map(Math.round).join(' ')} / ${opacity})`,
    background: background !== undefined || has('inverse') ? `rgb(${backdrop.join(' ')})` : undefined,
    fontWeight: has('bold') ? 'bold' : undefined,
    fontStyle: has('italic') ? 'italic' : undefined,
    textDecoration: Object.entries(LINES)
      .flatMap(([style, line]) => (has(style as keyof typeof LINES) ? [line] : []))
      .join(' '),
  };
}
