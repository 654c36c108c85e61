/**
 * Wraps a dynamic import. Node looks for a module's file at each import, even if the module is loaded, and an upgrade may
 * have taken that file away.
 */
export function loadOnce<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () => {
    loading ??= load();
    return loading;
  };
}
