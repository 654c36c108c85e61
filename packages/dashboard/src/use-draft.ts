import { useSyncExternalStore } from 'react';
import { type Backend, useBackend } from './backend.ts';
import { Store, useStore } from './store.ts';

/** Text that has left its box, and of which the server has said nothing yet. */
const underWay = new Map<Promise<unknown>, { key: string; text: string }>();

/** What of that has been on its way for long enough to say so. */
const overdue = new Store<{ key: string; text: string }[]>([]);
const OVERDUE_MS = 1500;

/** Says, once all of that has been answered, whether it went. */
export const allSent = () =>
  Promise.all(underWay.keys()).then(
    () => true,
    () => false,
  );

function putBack(drafts: Backend['drafts'], sending: Promise<unknown>): void {
  const { key, text } = underWay.get(sending) ?? {};
  underWay.delete(sending);
  if (key && text) drafts.set({ ...drafts.value, [key]: [text, drafts.value[key]].filter(Boolean).join('\n') });
}

/** For a dashboard that is closing, and will never learn whether its text arrived. */
export function putAllBack(drafts: Backend['drafts']): void {
  for (const sending of [...underWay.keys()].reverse()) putBack(drafts, sending);
}

/** Text that outlasts the box that it is typed in. */
export function useDraft(key: string) {
  const { drafts } = useBackend();
  const read = () => drafts.value[key] ?? '';
  const set = (text: string) => {
    const { [key]: _, ...others } = drafts.value;
    drafts.set(text ? { ...others, [key]: text } : others);
  };

  /** Empties the box at once, for whatever is typed next, and puts the text back if `send` fails. */
  function spend<Result>(send: () => Promise<Result>): Promise<Result> {
    const sending = send();
    const entry = { key, text: read() };
    underWay.set(sending, entry);
    set('');
    const timer = setTimeout(() => overdue.set([...overdue.value, entry]), OVERDUE_MS);
    sending
      .then(
        () => underWay.delete(sending),
        () => putBack(drafts, sending),
      )
      .then(() => {
        clearTimeout(timer);
        overdue.set(overdue.value.filter((other) => other !== entry));
      });
    return sending;
  }
  const sending = useStore(overdue).flatMap((entry) => (entry.key === key ? entry.text : []));
  return { sending, text: useSyncExternalStore(drafts.subscribe, read), set, spend };
}
