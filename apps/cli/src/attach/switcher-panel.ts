// Draws the switcher: a box in the middle of the screen, with a search line, the sessions and the keys.

import { type ShownState, shownState, stateLabel, summaryText } from '@roam/dashboard/row-text';
import type { Shortcuts } from '@roam/home/shortcut';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import type { Size } from '@roam/protocol/terminal';
import stringWidth from 'string-width';
import type { Edit } from '../terminal/edit-keys.ts';
import { cell, clip } from '../terminal/fit-text.ts';
import type { Overlay, Patch } from './overlay.ts';

export const MAX_ROWS = 12;
const MAX_WIDTH = 96;
const MAX_NAME_WIDTH = 28;
const STATE_WIDTH = 13;

/** The two borders and the search line. */
const FRAME_ROWS = 3;

const DIM = '\x1b[2m';
const STATE_COLOURS: Partial<Record<ShownState, string>> = {
  'needs-input': '\x1b[33m',
  failed: '\x1b[31m',
  unreachable: DIM,
};

export interface SwitcherState {
  search: Edit;
  /** Undefined until the list of sessions has arrived. */
  found: Session[] | undefined;
  selectedId: string | undefined;
  currentId: string | undefined;
  previous: Session | undefined;
  isQuoting: boolean;
  shortcuts: Shortcuts;
  canStartShell: boolean;
  showsMachine: boolean;
}

export function drawSwitcher(state: SwitcherState, { cols, rows }: Size): Overlay {
  const { search, found } = state;
  const width = Math.min(cols, MAX_WIDTH);
  const inner = width - 4;
  if (inner < 4 || rows <= FRAME_ROWS) return drawOneLine(state, cols);
  const hints = packHints(keyHints(state), inner).slice(0, Math.max(rows - FRAME_ROWS - 3, 0));
  const list = listLines(state, inner, Math.min(MAX_ROWS, rows - FRAME_ROWS - hints.length));
  const title = clip(` Switch to${found ? ` (${found.length})` : ''} `, inner);

  const lines = [
    search.text ? cell(`> ${search.text}`, inner) : `> ${DIM}${cell('Type to search', inner - 2)}`,
    ...list,
    ...hints.map((line) => DIM + cell(line, inner)),
  ];
  const x = (cols - width) >> 1;
  // The top stays where it is while a search shortens the list.
  const y = Math.min(Math.max((rows - FRAME_ROWS - MAX_ROWS) >> 2, 1), rows - lines.length - 2);
  // The right border is placed on its own, since the terminal may draw an emoji wider or narrower than roam measures it.
  const boxed = (line: string, row: number): Patch[] => [
    { x, y: row, text: `│${' '.repeat(width - 2)}` },
    { x: x + 2, y: row, text: line },
    { x: x + width - 2, y: row, text: ' │' },
  ];
  return {
    patches: [
      { x, y, text: `╭─${title}${'─'.repeat(width - 3 - stringWidth(title))}╮` },
      ...lines.flatMap((line, index) => boxed(line, y + 1 + index)),
      { x, y: y + 1 + lines.length, text: `╰${'─'.repeat(width - 2)}╯` },
    ],
    cursor: { x: x + 2 + Math.min(2 + stringWidth(search.text.slice(0, search.cursor)), inner), y: y + 1 },
  };
}

/** For a terminal that has no room for the box. The switcher takes the keys, so it must never be invisible. */
function drawOneLine({ search, found, selectedId }: SwitcherState, cols: number): Overlay {
  const selected = found?.find(({ id }) => id === selectedId);
  const line = `> ${search.text}  ${selected ? `› ${qualifiedName(selected)}` : 'No match'}`;
  return { patches: [{ x: 0, y: 0, text: `\x1b[7m${cell(line, cols)}` }] };
}

function keyHints({ isQuoting, shortcuts, previous, canStartShell, currentId }: SwitcherState): string[] {
  if (isQuoting) return ['Press the key to send to the session'];
  return [
    'Enter opens',
    previous && `${shortcuts.switch.label} back to ${clip(qualifiedName(previous), MAX_NAME_WIDTH)}`,
    canStartShell && 'Ctrl+O new shell',
    currentId && 'Ctrl+V sends the next key',
    'Esc closes',
  ].filter((hint) => typeof hint === 'string');
}

function packHints(hints: string[], width: number): string[] {
  const lines: string[] = [];
  for (const hint of hints) {
    const joined = `${lines.at(-1)} · ${hint}`;
    if (lines.length > 0 && stringWidth(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(hint);
  }
  return lines;
}

function listLines(
  { found, selectedId, currentId, showsMachine }: SwitcherState,
  width: number,
  height: number,
): string[] {
  if (!found?.length) return [DIM + cell(found ? 'No session matches.' : 'Waiting for the server…', width)];
  const first = Math.max(found.findIndex(({ id }) => id === selectedId) - height + 1, 0);
  const shown = found.slice(first, first + height);
  const nameWidth = Math.min(Math.max(...shown.map(({ name }) => stringWidth(name))), MAX_NAME_WIDTH, width >> 1);
  const machineWidth = showsMachine ? Math.min(Math.max(...shown.map(({ machine }) => machine.length)), width >> 2) : 0;
  return shown.map((session) => {
    const machine = showsMachine ? `${cell(session.machine, machineWidth)}  ` : '';
    const isSelected = session.id === selectedId;
    const marks = `${isSelected ? '›' : ' '}${session.unseen ? '•' : ' '}`;
    const summary = session.id === currentId ? 'You are here' : summaryText(session, Date.now());
    const line = `${marks} ${cell(session.name, nameWidth)}  ${machine}${cell(stateLabel(session), STATE_WIDTH)}${summary}`;
    return (isSelected ? '\x1b[7m' : (STATE_COLOURS[shownState(session)] ?? '')) + cell(line, width);
  });
}
