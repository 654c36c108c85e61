import { DARK_PALETTE, type Palette, standardColour } from '@roam/protocol/terminal';
import type { TerminalView } from './decision.ts';

type Rgb = number[];

/** Parses `rgb:r/g/b` and `#rgb`, with one to four digits per channel. Names are refused: not every client knows them. */
export function parseColour(spec: string): Rgb | undefined {
  const third = (spec.length - 1) / 3;
  const channels = spec.startsWith('#')
    ? [0, 1, 2].map((index) => (Number.isInteger(third) ? spec.slice(1 + index * third, 1 + (index + 1) * third) : ''))
    : /^rgb:(.*)$/i.exec(spec)?.[1]?.split('/');
  if (channels?.length !== 3 || !channels.every((digits) => /^[0-9a-f]{1,4}$/i.test(digits))) return undefined;
  return channels.map((digits) => Math.round((Number.parseInt(digits, 16) / (16 ** digits.length - 1)) * 255));
}

/** Formats a colour with sixteen bits per channel, as terminals do in their answers. */
export function formatColour(colour: Rgb): string {
  return `rgb:${colour.map((channel) => channel.toString(16).padStart(2, '0').repeat(2)).join('/')}`;
}

/** Returns the current colour of a slot: `10` for text, `11` for the background, `12` for the cursor, or `4;INDEX`. */
export function currentColour({ colours, palette }: TerminalView, slot: string): string {
  const changed = colours.get(slot);
  if (changed) return changed;
  const index = slot.startsWith('4;') ? Number(slot.slice(2)) : undefined;
  if (index !== undefined && index >= 16) return formatColour(standardColour(index));
  const named = slot === '11' ? palette.background : palette.foreground;
  const hex = index === undefined ? named : (palette.ansi ?? DARK_PALETTE.ansi)[index];
  return formatColour(parseColour(hex ?? '') ?? [0, 0, 0]);
}

/** Returns the sequence that tells a program whether the terminal's colour scheme is dark or light. */
export function schemeReport({ background }: Palette): string {
  const [red = 0, green = 0, blue = 0] = parseColour(background) ?? [];
  const isDark = 0.299 * red + 0.587 * green + 0.114 * blue < 128;
  return `\x1b[?997;${isDark ? 1 : 2}n`;
}
