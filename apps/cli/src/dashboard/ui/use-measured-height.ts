import { type DOMElement, measureElement } from 'ink';
import { type RefObject, useLayoutEffect, useRef, useState } from 'react';

/** Returns a ref for a box that fills the free rows of the screen, and how many rows that is. */
export function useMeasuredHeight(): [RefObject<DOMElement | null>, number] {
  const box = useRef<DOMElement>(null);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    // A box in a covered view has no layout.
    if (box.current) setHeight(measureElement(box.current).height || 0);
  });
  return [box, height];
}
