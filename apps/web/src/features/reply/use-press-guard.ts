import { NEW_DIALOG_GUARD_MS } from '@roam/dashboard/use-reply';
import { useEffect, useState } from 'react';

/**
 * Returns a function that builds a button's props. The button is disabled for a moment after it appears, because a
 * press that early was meant for whatever was there before.
 */
export function usePressGuard(isBusy = false) {
  const [isReady, setReady] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setReady(true), NEW_DIALOG_GUARD_MS);
    return () => clearTimeout(timer);
  }, []);
  return (onPress: () => unknown) => ({ isDisabled: !isReady || isBusy, onPress, preventFocusOnPress: true });
}
