// Everything that the keyboard can do. One list serves the keys, the palette and the help.

import { useLayoutEffect, useRef } from 'react';
import { IS_MAC, isChord, matches } from '../../ui/keys.ts';

export interface Command {
  /** Without one it is only a key, and is not in the palette. */
  label?: string;
  keys?: string[];
  run(): unknown;
  /** Its key works in a terminal too, and is not the program's. */
  isEverywhere?: boolean;
  /** Holding its key down does it again. */
  repeats?: boolean;
}

/** What is false is not on offer just now. */
type Offered = (Command | false | null | undefined)[];

const sources = new Set<{ current: Offered; rank: number }>();

/** Offers commands for as long as the component is shown. For one key, the highest rank wins. */
export function useCommands(commands: Offered, rank = 0): void {
  const source = useRef({ current: commands, rank }).current;
  useLayoutEffect(() => {
    source.current = commands;
  });
  useLayoutEffect(() => {
    sources.add(source);
    return () => void sources.delete(source);
  }, [source]);
}

export const offeredCommands = () =>
  [...sources].sort((a, b) => b.rank - a.rank).flatMap(({ current }) => current.flatMap((command) => command || []));

/** Whether the focused element has a use of its own for a key with no modifier. */
function isTaken(target: Element, { key }: KeyboardEvent): boolean {
  // A message box hands on its keys while it is empty, and one that holds a filter hands on ↑ and ↓.
  if (target instanceof HTMLTextAreaElement && target.dataset.passes)
    return target.value !== '' && !(target.dataset.passes === 'arrows' && /^Arrow(Up|Down)$/.test(key));
  if (target.matches('input, textarea, select')) return true;
  return (key === 'Enter' || key === ' ') && target.matches('a, button, summary');
}

/** On a Mac, Ctrl+N and Ctrl+P go down and up in any text. */
const movesCursor = (target: Element, { ctrlKey, key }: KeyboardEvent) =>
  IS_MAC && ctrlKey && /^[np]$/.test(key) && target instanceof HTMLTextAreaElement && target.value !== '';

export const keyPresses = { count: 0 };

export function handleKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (!event.repeat) keyPresses.count++;
  if (event.defaultPrevented || event.isComposing || document.querySelector('.backdrop, .popover')) return;
  const isInTerminal = target.closest('.terminal-pane') !== null;
  const fits = (keys: string) =>
    matches(keys, event) && !(isChord(keys) ? movesCursor(target, event) : isTaken(target, event));
  const command = offeredCommands().find(
    ({ keys, isEverywhere }) => (isEverywhere || !isInTerminal) && keys?.some(fits),
  );
  if (!command) return;
  event.preventDefault();
  if (command.repeats || !event.repeat) command.run();
}
