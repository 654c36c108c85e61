import { useCallback, useMemo, useState } from 'react';

export interface Notice {
  text?: string;
  /** More, to be shown as it is. */
  lines?: string[];
  error?: unknown;
}

export interface Notices {
  say(notice?: Notice): void;
  /** Shows the failure, if there is one, and then gives nothing. */
  attempt<Result>(deed: Promise<Result>): Promise<Result | undefined>;
}

/** The last thing that a dashboard has to tell. */
export function useNotice(): [Notice | undefined, Notices] {
  const [notice, say] = useState<Notice>();
  const attempt = useCallback(<Result>(deed: Promise<Result>) => deed.catch((error) => void say({ error })), []);
  return [notice, useMemo(() => ({ say, attempt }), [attempt])];
}
