import { useBlocker } from '@tanstack/react-router';

/** While `isEnabled`, the browser's Back button calls `close` instead of leaving the page. */
export function useCloseOnBack(close: () => void, isEnabled = true): void {
  useBlocker({
    shouldBlockFn({ action }) {
      if (action === 'BACK') close();
      return action === 'BACK';
    },
    disabled: !isEnabled,
    enableBeforeUnload: false,
  });
}
