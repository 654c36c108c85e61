// The registry of commands. Keyboard shortcuts and the command palette both read from it.

import { useLayoutEffect, useRef } from 'react';
import { IS_MAC, isChord, matchesShortcut } from '../../ui/keys.ts';

export interface Command {
  /** The command's name in the palette. A command without a label is only a shortcut. */
  label?: string;
  keys?: string[];
  run(): unknown;
  /** The shortcut also works while a terminal has the focus, and is then not sent to the program. */
  worksInTerminal?: boolean;
  /** Holding the key down repeats the command. */
  repeats?: boolean;
}

/** Falsy entries are skipped, so that callers can write `condition && command`. */
type CommandList = (Command | false | null | undefined)[];

const sources = new Set<{ current: CommandList; rank: number }>();

/** Registers commands while the component is mounted. If several commands share a shortcut, the highest rank wins. */
export function useCommands(commands: CommandList, rank = 0): void {
  const source = useRef({ current: commands, rank }).current;
  useLayoutEffect(() => {
    source.current = commands;
  });
  useLayoutEffect(() => {
    sources.add(source);
    return () => {
      sources.delete(source);
    };
  }, [source]);
}

export const activeCommands = () =>
  [...sources].sort((a, b) => b.rank - a.rank).flatMap(({ current }) => current.flatMap((command) => command || []));

/** Returns true if the focused element needs this unmodified key itself, so that the key must not run a command. */
function isUsedByElement(target: Element, { key }: KeyboardEvent): boolean {
  // An empty message box passes all keys on to commands. A box that holds a filter passes on only ↑ and ↓.
  if (target instanceof HTMLTextAreaElement && target.dataset.passes)
    return target.value !== '' && !(target.dataset.passes === 'arrows' && /^Arrow(Up|Down)$/.test(key));
  if (target.matches('input, textarea, select')) return true;
  return (key === 'Enter' || key === ' ') && target.matches('a, button, summary');
}

/** On a Mac, Ctrl+N and Ctrl+P move the cursor down and up in any text field. */
const movesCursor = (target: Element, { ctrlKey, key }: KeyboardEvent) =>
  IS_MAC && ctrlKey && /^[np]$/.test(key) && target instanceof HTMLTextAreaElement && target.value !== '';

/** Counts key presses, so that a slow action can tell whether the user has moved on since it started. */
export const keyPresses = { count: 0 };

export function handleKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (!event.repeat) keyPresses.count++;
  if (event.defaultPrevented || event.isComposing || document.querySelector('.backdrop, .popover')) return;
  const isInTerminal = target.closest('.terminal-pane') !== null;
  const isPressed = (keys: string) =>
    matchesShortcut(keys, event) && !(isChord(keys) ? movesCursor(target, event) : isUsedByElement(target, event));
  const command = activeCommands().find(
    ({ keys, worksInTerminal }) => (worksInTerminal || !isInTerminal) && keys?.some(isPressed),
  );
  if (!command) return;
  event.preventDefault();
  if (command.repeats || !event.repeat) command.run();
}
