import { searchPattern } from '@roam/protocol/search-pattern';
import { type ReactNode, useEffect, useRef } from 'react';
import { setFollowing } from '../../ui/use-scroll-to-end.ts';
import { scrollerAround } from './keep-place.ts';

/** The name of the highlight in conversation.css. */
const HIGHLIGHT = 'found-text';

function findRange(root: Element, text: string): Range | undefined {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = text && walker.nextNode(); node; node = walker.nextNode()) {
    const [match] = node.textContent?.matchAll(searchPattern(text)) ?? [];
    // A tool call's summary may cut the text off. Its input has the same text.
    if (!match || node.parentElement?.closest('summary')) continue;
    const range = new Range();
    range.setStart(node, match.index);
    range.setEnd(node, match.index + match[0].length);
    return range;
  }
  return undefined;
}

/** Scrolls each box around a range, from the inside out, so that the range is near the top of the view. */
function reveal(range: Range, outermost: Element | null): void {
  const start = range.startContainer;
  for (let box = start instanceof Element ? start : start.parentElement; box; box = box.parentElement) {
    const [inner, outer] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
    box.scrollBy(inner.right > outer.right ? inner.left - outer.left : 0, inner.top - outer.top - outer.height / 3);
    if (box === outermost) return;
  }
}

/** Marks the entry that a link leads to, and scrolls to the first place in it that has the text. */
export function FoundEntry({ text, children }: { text: string; children: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = box.current;
    if (!element) return;
    const match = findRange(element, text);
    const range = match ?? new Range();
    if (match) CSS.highlights?.set(HIGHLIGHT, new Highlight(match));
    else range.selectNode(element);
    setFollowing(element, false);
    reveal(range, scrollerAround(element));
    return () => void CSS.highlights?.delete(HIGHLIGHT);
  }, [text]);
  return (
    <div className="found-entry" ref={box}>
      {children}
    </div>
  );
}
