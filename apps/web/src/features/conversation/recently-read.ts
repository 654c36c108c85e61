import { useEffect } from 'react';

/** Long enough for the terminal's code to load. */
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

/** Whoever comes from a session's conversation has not been away. */
export const wasJustRead = (id: string) => last.id === id && Date.now() < last.until;
