import { useSyncExternalStore } from 'react';
import { type Backend, useBackend } from './backend.ts';

/** Text that has left its box, and of which the server has said nothing yet. */
const underWay = new Map<Promise<unknown>, { key: string; text: string }>();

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
    underWay.set(sending, { key, text: read() });
    set('');
    sending.then(
      () => underWay.delete(sending),
      () => putBack(drafts, sending),
    );
    return sending;
  }
  return { text: useSyncExternalStore(drafts.subscribe, read), set, spend };
}
