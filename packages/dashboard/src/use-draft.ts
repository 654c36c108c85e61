import { useSyncExternalStore } from 'react';
import { type Backend, useBackend } from './backend.ts';

/** The box in which the next agent's task is typed. Every other box goes by its session's id. */
export const DISPATCH_BOX = 'dispatch';

/** Puts text that was not sent back into its box, before whatever has been typed there since. */
export function putTextBack(drafts: Backend['drafts'], box: string, text: string): void {
  if (text) drafts.set({ ...drafts.get(), [box]: [text, drafts.get()[box]].filter(Boolean).join('\n') });
}

/** Text that outlasts the box that it is typed in. */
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
