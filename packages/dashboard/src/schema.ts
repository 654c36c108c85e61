// Minimal schemas for checking stored JSON. Even zod/mini would add about 5 KB to the web app's first screen, which is
// more than its size budget has left.

/** A type guard: returns true if the value has the expected shape. */
export type Schema<Value> = (value: unknown) => value is Value;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const string = (value: unknown): value is string => typeof value === 'string';

export const number = (value: unknown): value is number => typeof value === 'number';

export const boolean = (value: unknown): value is boolean => typeof value === 'boolean';

export function oneOf<Value>(choices: readonly Value[]): Schema<Value> {
  return (value): value is Value => choices.includes(value as Value);
}

export function optional<Value>(schema: Schema<Value>): Schema<Value | undefined> {
  return (value): value is Value | undefined => value === undefined || schema(value);
}

export function array<Item>(item: Schema<Item>): Schema<Item[]> {
  return (value): value is Item[] => Array.isArray(value) && value.every(item);
}

export function record<Item>(item: Schema<Item>): Schema<Record<string, Item>> {
  return (value): value is Record<string, Item> => isObject(value) && Object.values(value).every(item);
}

type Fields<Value, Names extends keyof Value> = { [Name in Names]?: Schema<Value[Name]> };

/** Checks the listed fields only. Other fields are kept, since a newer version of roam may have written them. */
export function object<Value>(fields: Fields<Value, keyof Value>): Schema<Value> {
  const checks = Object.entries(fields) as [string, Schema<unknown>][];
  return (value): value is Value => isObject(value) && checks.every(([name, schema]) => schema(value[name]));
}
