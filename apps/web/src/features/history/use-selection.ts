import { type RefObject, useEffect, useLayoutEffect, useRef } from 'react';
import { copyRows } from './copy-rows.ts';
import { HistorySelection, type ShownRows } from './history-selection.ts';
import { loadedText } from './selection.ts';

/** Gives the history view a selection of any length, and copies it whenever the browser is asked to copy. */
export function useSelection(
  scroller: RefObject<HTMLElement | null>,
  sessionId: string,
  shown: ShownRows,
  onCopyRefused: (text: string) => void,
) {
  const selection = useRef<HistorySelection>(undefined);
  const latest = useRef(shown);

  // The browser reports a moved selection late. Unless it is read before the rows change, `display` would undo the move.
  selection.current?.followBrowser();

  useLayoutEffect(() => {
    const created = scroller.current ? new HistorySelection(scroller.current, () => latest.current) : undefined;
    selection.current = created;
    return () => created?.close();
  }, [scroller]);

  // This runs after every render, because rows may have entered or left the page.
  useLayoutEffect(() => {
    latest.current = shown;
    selection.current?.display();
  });

  function copy(): void {
    const range = selection.current?.range;
    if (range) void copyRows(sessionId, range, latest.current.rowAt, onCopyRefused);
  }

  // A menu's Copy would otherwise take only the selected rows that are in the page.
  useEffect(() => {
    const onCopy = (event: ClipboardEvent) => {
      const range = selection.current?.range;
      // Firefox keeps the page's selection while a text field has one of its own.
      if (!range || document.activeElement?.matches('input, textarea')) return;
      event.preventDefault();
      const text = loadedText(range, shown.rowAt);
      if (text === undefined) copy();
      else event.clipboardData?.setData('text/plain', text);
    };
    document.addEventListener('copy', onCopy);
    return () => document.removeEventListener('copy', onCopy);
  });

  return { selection, copy };
}
