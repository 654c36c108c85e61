// Lazy loading. A phone shows its first screen without the code in lazy-chunk.ts, and loads that code at the first
// touch.

import { type ComponentProps, type ComponentType, type ReactNode, Suspense, use } from 'react';
import { useLoadable } from '../api/use-can-load-code.ts';

type Rest = typeof import('./lazy-chunk.ts');

let rest: Rest | undefined;
let loading: Promise<Rest> | undefined;

export function loadRest(): Promise<Rest> {
  loading ??= import('./lazy-chunk.ts').then((loaded) => {
    rest = loaded;
    return loaded;
  });
  return loading;
}

/**
 * Returns a stand-in for a component of the lazy chunk. `offlineFallback` is shown while the chunk is not loaded and
 * the server is unreachable.
 */
export function later<Name extends keyof Rest>(name: Name, meanwhile?: ReactNode) {
  type Props = ComponentProps<Rest[Name]> & object;
  function Loaded(props: Props) {
    const Component = (rest ?? use(loadRest()))[name] as ComponentType<Props>;
    return <Component {...props} />;
  }
  return function Later(props: Props) {
    const isLoadable = useLoadable('lazy chunk');
    if (!rest && !isLoadable) return meanwhile;
    return (
      <Suspense>
        <Loaded {...props} />
      </Suspense>
    );
  };
}
