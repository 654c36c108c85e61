import { SETTLE_MS } from '@roam/dashboard/use-reply';
import { useEffect, useState } from 'react';

/** Gives the properties of a button that takes no press for a moment after it appears, as that was meant for another. */
export function useSettled(isBusy = false) {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (onPress: () => unknown) => ({ isDisabled: !isSettled || isBusy, onPress, preventFocusOnPress: true });
}
