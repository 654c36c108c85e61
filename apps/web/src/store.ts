import { useSyncExternalStore } from 'react';

/** A value that lives outside React, and that components can follow. */
export class Store<Value> {
  value: Value;
  private readonly listeners = new Set<() => void>();

  constructor(value: Value) {
    this.value = value;
  }

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, () => store.value);
}

/** A string kept in this origin's storage, and the same in all of its tabs. */
export function storedString(key: string): Store<string | null> {
  const store = new Store(localStorage.getItem(key));
  store.subscribe(() => (store.value === null ? localStorage.removeItem(key) : localStorage.setItem(key, store.value)));
  addEventListener('storage', () => {
    if (localStorage.getItem(key) !== store.value) store.set(localStorage.getItem(key));
  });
  return store;
}
