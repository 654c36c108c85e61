import { useLayoutEffect, useRef } from 'react';

export const scrollerAround = (element: Element) => element.closest('.reply-scroll');

/**
 * Keeps the text in place when earlier entries appear above it, which Safari never does by itself, and other browsers
 * do not at the very top. Call the result with the element just above the first entry, before loading more.
 */
export function useKeepPlace(firstId: string | undefined): (above: Element) => void {
  const anchor = useRef<{ element: Element; top: number }>(undefined);
  useLayoutEffect(() => {
    const { element, top = 0 } = anchor.current ?? {};
    anchor.current = undefined;
    if (element?.isConnected) scrollerAround(element)?.scrollBy(0, element.getBoundingClientRect().top - top);
  }, [firstId]);
  return ({ nextElementSibling: element }) => {
    anchor.current = element ? { element, top: element.getBoundingClientRect().top } : undefined;
  };
}
