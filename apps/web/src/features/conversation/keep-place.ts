import { useLayoutEffect, useRef } from 'react';
import { setFollowing } from '../../ui/use-scroll-to-end.ts';

export const scrollerAround = (element: Element) => element.closest('.reply-scroll');

/**
 * Keeps the text in place when more entries are loaded at one end, which browsers do not do reliably. `endId` is the id
 * of the entry at that end. Call the result with that entry's element, before loading more.
 */
export function useKeepPlace(endId: string | undefined): (element: Element | null | undefined) => void {
  const anchor = useRef<{ element: Element; top: number }>(undefined);
  useLayoutEffect(() => {
    const { element, top = 0 } = anchor.current ?? {};
    anchor.current = undefined;
    if (!element?.isConnected) return;
    setFollowing(element, false);
    scrollerAround(element)?.scrollBy(0, element.getBoundingClientRect().top - top);
  }, [endId]);
  return (element) => {
    anchor.current = element ? { element, top: element.getBoundingClientRect().top } : undefined;
  };
}
