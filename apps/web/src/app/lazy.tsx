// A phone's first screen loads without the rest of the app, which follows at the first touch.

import { type ComponentProps, type ComponentType, type ReactNode, Suspense, use } from 'react';
import { useLoadable } from '../api/use-can-load-code.ts';

type Rest = typeof import('./lazy-chunk.ts');

let rest: Rest | undefined;
let loading: Promise<Rest> | undefined;

export function loadRest(): Promise<Rest> {
  loading ??= import('./lazy-chunk.ts').then((loaded) => (rest = loaded));
  return loading;
}

/** Stands for a component of the rest. `meanwhile` shows while that is not loaded and the server is out of reach. */
export function later<Name extends keyof Rest>(name: Name, meanwhile?: ReactNode) {
  type Props = ComponentProps<Rest[Name]> & object;
  function Loaded(props: Props) {
    const Component = (rest ?? use(loadRest()))[name] as ComponentType<Props>;
    return <Component {...props} />;
  }
  return function Later(props: Props) {
    const isLoadable = useLoadable('rest');
    return rest || isLoadable ? (
      <Suspense>
        <Loaded {...props} />
      </Suspense>
    ) : (
      meanwhile
    );
  };
}
