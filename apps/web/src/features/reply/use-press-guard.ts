import { SETTLE_MS } from '@roam/dashboard/use-reply';
import { useEffect, useState } from 'react';

/**
 * Returns a function that builds a button's props. The button is disabled for a moment after it appears, because a
 * press that early was meant for whatever was there before.
 */
export function useSettled(isBusy = false) {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (onPress: () => unknown) => ({ isDisabled: !isSettled || isBusy, onPress, preventFocusOnPress: true });
}
