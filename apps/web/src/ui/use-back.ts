import { useBlocker } from '@tanstack/react-router';

/** While `isEnabled`, the browser's Back button calls `close` instead of leaving the page. */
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
