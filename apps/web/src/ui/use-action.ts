import { useState } from 'react';

/** Runs something that may fail, and keeps what a button or a form needs to show of it. */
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
