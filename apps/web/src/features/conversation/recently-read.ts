import { useEffect } from 'react';

/**
 * How long a conversation counts as recently read after it is closed. It is long enough for the terminal's code to
 * load.
 */
const RECENT_MS = 10_000;

let last = { id: '', until: 0 };

export function useTrackReading(id: string): void {
  useEffect(() => {
    last = { id, until: Number.POSITIVE_INFINITY };
    return () => {
      last = { id, until: Date.now() + RECENT_MS };
    };
  }, [id]);
}

/** Returns true if the user has just come from this session's conversation, and so does not need a recap. */
export const wasRecentlyRead = (id: string) => last.id === id && Date.now() < last.until;
