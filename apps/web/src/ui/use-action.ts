import { useState } from 'react';

/** Wraps an async action, and tracks whether it is pending and its last error, for a button or a form to show. */
export function useAction<Arguments extends unknown[]>(action: (...input: Arguments) => Promise<unknown>) {
  const [state, setState] = useState<{ isPending: boolean; error?: unknown }>({ isPending: false });
  const run = (...input: Arguments) => {
    setState({ isPending: true });
    action(...input).then(
      () => setState({ isPending: false }),
      (error) => setState({ isPending: false, error }),
    );
  };
  return { ...state, run };
}
