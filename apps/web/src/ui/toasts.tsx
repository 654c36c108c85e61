import { useStore } from '@nanostores/react';
import type { Notice, Notices } from '@roam/dashboard/use-notice';
import { X } from 'lucide-react';
import { atom, onMount } from 'nanostores';
import type { Ref } from 'react';
import { Button } from 'react-aria-components';
import { createPortal } from 'react-dom';
import { ErrorMessage, renderBackticks } from './error-message.tsx';
import { Lines } from './lines.tsx';

const MIN_SHOWN_MS = 4000;
const MS_PER_CHARACTER = 60;

let lastKey = 0;
const toasts = atom<(Notice & { key: number })[]>([]);
const dismiss = (key: number) => toasts.set(toasts.get().filter((notice) => notice.key !== key));

/**
 * A new toast replaces the previous ones. A toast with `lines` stays until it is dismissed, because it may hold the
 * only instructions for getting work back.
 */
export const notices: Notices = {
  show(notice) {
    const key = ++lastKey;
    toasts.set([...toasts.get().filter(({ lines }) => lines), ...(notice ? [{ ...notice, key }] : [])]);
    // Text that ends with "…" reports work in progress, and stays until the next toast replaces it.
    if (notice?.text && !notice.lines && !notice.text.endsWith('…'))
      setTimeout(() => dismiss(key), MIN_SHOWN_MS + MS_PER_CHARACTER * notice.text.length);
  },
  attempt: (action) =>
    action.catch((error) => {
      notices.show({ error });
      return undefined;
    }),
};

const slots = atom<HTMLElement[]>([]);

function addSlot(slot: HTMLDivElement) {
  slots.set([...slots.get(), slot]);
  return () => slots.set(slots.get().filter((other) => other !== slot));
}

/**
 * Marks where toasts go: a place at which the page can give up height without moving its controls. The slot that was
 * added last is used. A page without a slot gets its toasts below it.
 */
export const ToastSlot = () => <div className="toast-slot" ref={addSlot} />;

/** React Aria adds each dialog to the body. */
const hasDialog = atom(false);
onMount(hasDialog, () => {
  const update = () => hasDialog.set(document.querySelector('.backdrop') !== null);
  const observer = new MutationObserver(update);
  observer.observe(document.body, { childList: true });
  update();
  return () => observer.disconnect();
});

/** Returns a ref that keeps a CSS variable equal to its element's height, so that the page or dialog can make room. */
const reportHeightAs = (variable: string) => (element: HTMLElement) => {
  const { style } = document.documentElement;
  const observer = new ResizeObserver(() => style.setProperty(variable, `${element.offsetHeight}px`));
  observer.observe(element);
  return () => {
    observer.disconnect();
    style.removeProperty(variable);
  };
};
const reportAboveDialog = reportHeightAs('--toasts-above');
const reportBelowPage = reportHeightAs('--toasts-below');

/** Shows the toasts where they cover nothing. Set `isPageHidden` while something else may fill the window. */
export function Toasts({ isPageHidden = false }) {
  const slot = useStore(slots).at(-1);
  if (useStore(hasDialog)) return <ToastList className="above-dialog" ref={reportAboveDialog} />;
  if (!slot || isPageHidden) return <ToastList className="below-page" ref={reportBelowPage} />;
  return createPortal(<ToastList />, slot);
}

/**
 * `data-react-aria-top-layer` keeps the toasts usable while a dialog is open. Without it, React Aria would make them
 * inert, and a click on a toast would close the dialog.
 */
function ToastList({ className = '', ref }: { className?: string; ref?: Ref<HTMLElement> }) {
  return (
    <section
      className={`toasts ${className}`}
      ref={ref}
      aria-label="Notices"
      aria-live="polite"
      data-react-aria-top-layer
    >
      {useStore(toasts).map(({ key, text, lines, error }) => (
        <div className={error ? 'toast failure' : 'toast'} role={error ? undefined : 'status'} key={key}>
          <div className="toast-body">
            <ErrorMessage error={error} />
            {text && <p>{renderBackticks(text)}</p>}
            {lines && lines.length > 0 && <Lines lines={lines} />}
          </div>
          <Button className="button quiet" aria-label="Dismiss" onPress={() => dismiss(key)} preventFocusOnPress>
            <X />
          </Button>
        </div>
      ))}
    </section>
  );
}
