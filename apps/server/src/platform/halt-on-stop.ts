import type { Clock } from './clock.ts';

/**
 * Wraps an object of functions, so that a promise from one of them never settles once the server has stopped.
 * Work that was under way then goes no further, as if the server had been killed. Otherwise an old server could launch
 * or kill a session that its successor has already taken over.
 */
export function haltOnStop<Functions extends object>(clock: Clock, functions: Functions): Functions {
  const wrapped = Object.entries(functions).map(([name, call]) => [
    name,
    (...args: unknown[]) => {
      const result = call(...args);
      return result instanceof Promise ? clock.unlessStopped(result) : result;
    },
  ]);
  return Object.fromEntries(wrapped);
}
