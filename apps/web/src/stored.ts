import { Store } from '@roam/dashboard/store';

/** A string kept in this origin's storage, and the same in all of its tabs. */
export function storedString(key: string): Store<string | null> {
  const store = new Store(localStorage.getItem(key));
  store.subscribe(() => {
    try {
      if (store.value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, store.value);
    } catch {
      // With the storage full, it lasts as long as the page.
    }
  });
  addEventListener('storage', (event) => {
    if (event.key !== null && event.key !== key) return;
    if (localStorage.getItem(key) !== store.value) store.set(localStorage.getItem(key));
  });
  return store;
}

/** The same for a value that is written as JSON. `parse` also gets text that it did not write. */
export function stored<Value>(key: string, parse: (text: string | null) => Value): Store<Value> {
  const text = storedString(key);
  const store = new Store(parse(text.value));
  const isSame = () => JSON.stringify(store.value) === text.value;
  let isReading = false;
  store.subscribe(() => isReading || text.set(JSON.stringify(store.value)));
  text.subscribe(() => {
    if (isSame()) return;
    isReading = true;
    store.set(parse(text.value));
    isReading = false;
  });
  return store;
}
