// Stores whose values are persisted in localStorage, and so are shared by all tabs of the app.

import { parseStored } from '@roam/dashboard/persisted-state';
import type { Schema } from '@roam/dashboard/schema';
import { atom, type WritableAtom } from 'nanostores';

interface Codec<Value> {
  /** The text is null if nothing is stored. */
  decode(text: string | null): Value;
  /** Returning null removes the stored item. */
  encode(value: Value): string | null;
}

function persistedAtom<Value>(key: string, { decode, encode }: Codec<Value>): WritableAtom<Value> {
  const store = atom(decode(localStorage.getItem(key)));
  // A change that comes from another tab uses the original `set`. Writing it back could overwrite a newer change.
  const setInMemory = store.set;
  store.set = (value) => {
    const text = encode(value);
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    } catch {
      // The storage is full, so the value lasts only until the page closes.
    }
    setInMemory(value);
  };
  addEventListener('storage', (event) => {
    // The event has no key when the whole storage was cleared.
    if (event.key !== null && event.key !== key) return;
    const text = localStorage.getItem(key);
    if (text !== encode(store.get())) setInMemory(decode(text));
  });
  return store;
}

/** A persisted string. The value is null while nothing is stored. */
export function persistedString(key: string): WritableAtom<string | null> {
  return persistedAtom(key, { decode: (text) => text, encode: (text) => text });
}

/** A value that is persisted as JSON. `fallback` is used if nothing is stored, or if it does not match the schema. */
export function persistedJson<Value>(key: string, schema: Schema<Value>, fallback: Value): WritableAtom<Value> {
  return persistedAtom(key, {
    decode: (text) => parseStored(schema, text) ?? fallback,
    encode: (value) => JSON.stringify(value) ?? null,
  });
}
