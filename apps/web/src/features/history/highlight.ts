import { searchPattern } from '@roam/protocol/search-pattern';

const HIGHLIGHT_NAME = 'found';

/**
 * Highlights every match in the element, even across spans and rows, and returns a function that removes the highlight.
 * It uses the CSS Highlight API, so the DOM and the user's selection are not changed.
 */
export function highlight(element: HTMLElement, wanted: string): () => void {
  const nodes: { node: Node; start: number }[] = [];
  let text = '';
  const walker = document.createTreeWalker(element);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text) nodes.push({ node, start: text.length });
    text += node instanceof HTMLBRElement ? '\n' : (node.nodeValue ?? '');
  }

  let index = 0;
  const locate = (at: number) => {
    while ((nodes[index + 1]?.start ?? Number.POSITIVE_INFINITY) <= at) index++;
    const { node = element, start = 0 } = nodes[index] ?? {};
    return [node, at - start] as const;
  };
  const found = new Highlight();
  // The server also finds a phrase that a program has wrapped onto the next row.
  const { source, flags } = searchPattern(wanted);
  const pattern = new RegExp(source.replace(/(?<=\S) +(?=\S)/g, '(?:$&|[ │┃▌]*\n[ │┃▌]*)'), flags);
  for (const match of text.matchAll(pattern)) {
    const [startContainer, startOffset] = locate(match.index);
    const [endContainer, last] = locate(match.index + match[0].length - 1);
    found.add(new StaticRange({ startContainer, startOffset, endContainer, endOffset: last + 1 }));
  }
  CSS.highlights.set(HIGHLIGHT_NAME, found);
  return () => {
    CSS.highlights.delete(HIGHLIGHT_NAME);
  };
}

/** Scrolls sideways to the first match in the current row, if that match is out of view. */
export function panToMatch(scroller: HTMLElement): void {
  const row = scroller.querySelector('.current');
  const match = [...(CSS.highlights.get(HIGHLIGHT_NAME) ?? [])].find(({ startContainer }) =>
    row?.contains(startContainer),
  );
  if (!match) return;
  const start = document.createRange();
  start.setStart(match.startContainer, match.startOffset);
  const x = start.getBoundingClientRect().left - scroller.getBoundingClientRect().left;
  if (x < 0 || x > scroller.clientWidth * 0.75) scroller.scrollLeft += x - scroller.clientWidth / 2;
}
