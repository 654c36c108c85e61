import { useCallback, useMemo, useState } from 'react';

export interface Notice {
  text?: string;
  /** Extra lines, which are shown verbatim. */
  lines?: string[];
  error?: unknown;
}

export interface Notices {
  show(notice?: Notice): void;
  /** Awaits an action. If the action fails, shows the error and resolves to undefined. */
  attempt<Result>(action: Promise<Result>): Promise<Result | undefined>;
}

/** Returns the dashboard's latest notice, and the functions that replace it. */
export function useNotice(): [Notice | undefined, Notices] {
  const [notice, show] = useState<Notice>();
  const attempt = useCallback(
    <Result>(action: Promise<Result>) =>
      action.catch((error) => {
        show({ error });
        return undefined;
      }),
    [],
  );
  return [notice, useMemo<Notices>(() => ({ show, attempt }), [attempt])];
}
