import { useStore } from '@nanostores/react';
import type { Home } from '@roam/home/home';
import { createContext, use, useLayoutEffect } from 'react';
import type { Key } from '../../terminal/keys.ts';
import type { Screen } from './screen.ts';

/** What the dashboard's components share about the terminal. */
export interface Tty {
  screen: Screen;
  home: Home;
  /** The folder in which new agents start. It is undefined for a remote server, which then uses `~` on its own machine. */
  cwd: string | undefined;
  /** How many keys have been pressed, which shows whether another key came between two presses of Ctrl+X. */
  keys: { count: number };
  handleKey(key: Key): void;
}

export const TtyContext = createContext<Tty | undefined>(undefined);

export const useTty = () => use(TtyContext) as Tty;

export const useSize = () => useStore(useTty().screen.size);

/** True in a view that another view has been opened over. A covered view keeps its state, but gets no keys. */
export const CoveredContext = createContext(false);

/** Whether the user can see this component: no view covers it, and no other program has the terminal. */
export function useIsVisible(): boolean {
  const isCovered = use(CoveredContext);
  return useStore(useTty().screen.isShown) && !isCovered;
}

/**
 * Sends key presses to this component. In each view exactly one component, the footer at the bottom of the screen, calls
 * this at a time.
 */
export function useKeys(handle: (key: Key) => unknown): void {
  const tty = useTty();
  const isCovered = use(CoveredContext);
  useLayoutEffect(() => {
    if (!isCovered) tty.handleKey = handle;
  });
}
