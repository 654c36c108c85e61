// Lazy loading. A phone shows its first screen without the code in lazy-chunk.ts, and loads that code at the first
// touch.

import { type ComponentProps, type ComponentType, type ReactNode, Suspense, use } from 'react';
import { useCanLoadCode } from '../api/use-can-load-code.ts';

type LazyChunk = typeof import('./lazy-chunk.ts');

let chunk: LazyChunk | undefined;
let loading: Promise<LazyChunk> | undefined;

export function loadLazyChunk(): Promise<LazyChunk> {
  loading ??= import('./lazy-chunk.ts').then((loaded) => {
    chunk = loaded;
    return loaded;
  });
  return loading;
}

/**
 * Returns a stand-in for a component of the lazy chunk. `offlineFallback` is shown while the chunk is not loaded and
 * the server is unreachable.
 */
export function lazyComponent<Name extends keyof LazyChunk>(name: Name, offlineFallback?: ReactNode) {
  type Props = ComponentProps<LazyChunk[Name]> & object;
  function Loaded(props: Props) {
    const Component = (chunk ?? use(loadLazyChunk()))[name] as ComponentType<Props>;
    return <Component {...props} />;
  }
  return function LazyComponent(props: Props) {
    const canLoad = useCanLoadCode('lazy chunk');
    if (!chunk && !canLoad) return offlineFallback;
    return (
      <Suspense>
        <Loaded {...props} />
      </Suspense>
    );
  };
}
