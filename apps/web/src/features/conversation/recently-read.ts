import { useEffect } from 'react';

/**
 * How long a conversation counts as recently read after it is closed. It is long enough for the terminal's code to
 * load.
 */
const LINGER_MS = 10_000;

let last = { id: '', until: 0 };

export function useNoteReading(id: string): void {
  useEffect(() => {
    last = { id, until: Number.POSITIVE_INFINITY };
    return () => {
      last = { id, until: Date.now() + LINGER_MS };
    };
  }, [id]);
}

/** Returns true if the user has just come from this session's conversation, and so does not need a recap. */
export const wasJustRead = (id: string) => last.id === id && Date.now() < last.until;
