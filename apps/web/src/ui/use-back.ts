import { useBlocker } from '@tanstack/react-router';

/** Makes Back close what lies over the page, and leave the page under it. */
export function useBack(close: () => void, isCovering = true): void {
  useBlocker({
    shouldBlockFn({ action }) {
      if (action === 'BACK') close();
      return action === 'BACK';
    },
    disabled: !isCovering,
    enableBeforeUnload: false,
  });
}
