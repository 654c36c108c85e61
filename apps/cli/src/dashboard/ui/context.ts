import { useStore } from '@nanostores/react';
import { createContext, use, useLayoutEffect } from 'react';
import type { Key } from './keys.ts';
import type { Screen } from './screen.ts';

/** What the dashboard's components share about the terminal. */
export interface Tty {
  screen: Screen;
  /** The folder in which new agents start. It is undefined for a remote server, which then uses `~` on its own machine. */
  cwd: string | undefined;
  /** How many keys have been pressed, which shows whether another key came between two presses of Ctrl+X. */
  keys: { count: number };
  handleKey(key: Key): void;
}

export const TtyContext = createContext<Tty | undefined>(undefined);

export const useTty = () => use(TtyContext) as Tty;

export const useSize = () => useStore(useTty().screen.size);

/**
 * Sends key presses to this component. Exactly one component, the footer at the bottom of the screen, calls this at a
 * time.
 */
export function useKeys(handle: (key: Key) => unknown): void {
  const tty = useTty();
  useLayoutEffect(() => {
    tty.handleKey = handle;
  });
}
