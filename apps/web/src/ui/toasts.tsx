import { useStore } from '@nanostores/react';
import type { Notice, Notices } from '@roam/dashboard/use-notice';
import { X } from 'lucide-react';
import { atom } from 'nanostores';
import { Button } from 'react-aria-components';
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

/**
 * `data-react-aria-top-layer` keeps the toasts usable while a dialog is open. Without it, React Aria would make them
 * inert, and a click on a toast would close the dialog.
 */
export function Toasts() {
  return (
    <section className="toasts" aria-label="Notices" aria-live="polite" data-react-aria-top-layer>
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
