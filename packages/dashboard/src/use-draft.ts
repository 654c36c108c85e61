import { useSyncExternalStore } from 'react';
import { useBackend } from './backend.ts';

/** Text that outlasts the box that it is typed in. */
export function useDraft(key: string) {
  const { drafts } = useBackend();
  const read = () => drafts.value[key] ?? '';
  const set = (text: string) => {
    const { [key]: _, ...others } = drafts.value;
    drafts.set(text ? { ...others, [key]: text } : others);
  };

  /** Empties the box at once, for whatever is typed next, and puts the text back if `send` fails. */
  async function spend<Result>(send: () => Promise<Result>): Promise<Result> {
    const spent = read();
    set('');
    try {
      return await send();
    } catch (error) {
      set([spent, read()].filter(Boolean).join('\n'));
      throw error;
    }
  }
  return { text: useSyncExternalStore(drafts.subscribe, read), set, spend };
}
