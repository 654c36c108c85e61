// The keys of the terminal dashboard, and the steps that its tests share.

import { expect } from './expect.ts';

export const KEYS = {
  up: '\x1b[A',
  down: '\x1b[B',
  left: '\x1b[D',
  home: '\x1b[H',
  end: '\x1b[F',
  pageUp: '\x1b[5~',
  shiftUp: '\x1b[1;2A',
  shiftEnter: '\x1b[13;2u',
  altEnter: '\x1b\r',
  escape: '\x1b[27u',
  detach: '\x1c',
};
export const ctrl = (letter: string) => String.fromCharCode(letter.charCodeAt(0) - 96);
export const alt = (letter: string) => `\x1b${letter}`;
export const paste = (text: string) => `\x1b[200~${text}\x1b[201~`;

/** The size at which every screen must work. */
export const SMALL = { cols: 80, rows: 24 };

export async function openDashboard(roam, options = {}) {
  const terminal = roam.inTerminal(['agents'], { cols: 120, ...options });
  await terminal.shows('scripted · default model');
  await expect.poll(() => terminal.screen()).not.toContain('Connecting');
  return terminal;
}

export const hides = (terminal, text) => expect.poll(() => terminal.screen()).not.toMatch(text);
export const selected = (terminal, name: string) => terminal.shows(new RegExp(`^❯.{0,8}${name} `, 'm'));
export const names = async (roam) => (await roam.sessions()).map(({ name }) => name);
