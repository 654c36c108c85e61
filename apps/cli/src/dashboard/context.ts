import { useStore } from '@roam/dashboard/store';
import { createContext, use, useLayoutEffect } from 'react';
import type { Key } from './keys.ts';
import type { Screen } from './screen.ts';

export interface Tty {
  screen: Screen;
  /** The folder that agents are dispatched in. A remote server uses its home folder. */
  cwd: string | undefined;
  keys: { count: number };
  handleKey(key: Key): void;
}

export const TtyContext = createContext<Tty | undefined>(undefined);

export const useTty = () => use(TtyContext) as Tty;

export const useSize = () => useStore(useTty().screen.size);

/** The keys go to whatever is at the foot of the screen, of which there is always one. */
export function useKeys(handle: (key: Key) => unknown): void {
  const tty = useTty();
  useLayoutEffect(() => {
    tty.handleKey = handle;
  });
}
