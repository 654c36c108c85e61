import { useSyncExternalStore } from 'react';
import { type Backend, useBackend } from './backend.ts';

/** The id of the message box that dispatches a new agent. Every other box uses its session's id. */
export const DISPATCH_BOX = 'dispatch';

/** Puts text that was not sent back into its box, in front of anything that has been typed there since. */
export function putTextBack(drafts: Backend['drafts'], box: string, text: string): void {
  if (text) drafts.set({ ...drafts.get(), [box]: [text, drafts.get()[box]].filter(Boolean).join('\n') });
}

/** The text in a message box. It is persisted, so it is still there after the box has been closed. */
export function useDraft(box: string) {
  const { drafts } = useBackend();
  return {
    text: useSyncExternalStore(drafts.listen, () => drafts.get()[box] ?? ''),
    set(text: string): void {
      const { [box]: _, ...others } = drafts.get();
      drafts.set(text ? { ...others, [box]: text } : others);
    },
    putBack: (text: string) => putTextBack(drafts, box, text),
  };
}
