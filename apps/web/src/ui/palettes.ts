// The terminal's colours for each theme.

import { DARK_PALETTE, type Palette } from '@roam/protocol/terminal';
import type { Theme } from './theme.ts';

const LIGHT_PALETTE = {
  foreground: '#1f2028',
  background: '#ffffff',
  // biome-ignore format: normal colours, then bright ones
  ansi: [
    '#1f2028', '#c42b38', '#15753f', '#8a5a00', '#2456c9', '#8a3ec2', '#0b7480', '#6b6d7a',
    '#5d5f6c', '#d63a47', '#1a8549', '#9c6a00', '#3568dc', '#9b4fd4', '#0d8290', '#8d8f9b',
  ],
};

export const PALETTES = { dark: DARK_PALETTE, light: LIGHT_PALETTE } satisfies Record<Theme, Palette>;
