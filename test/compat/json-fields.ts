/** Every field within a JSON value, with its type, as in `.sessions[].id: string`. */
function fieldsOf(value: unknown, path = ''): string[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, field]) => [`${path}.${name}`, ...fieldsOf(field, `${path}.${name}`)]);
}

/** The fields that the release's value has, and that the present value lacks or has with another type. */
export function lostFields(released: unknown, present: unknown): string[] {
  const kept = new Set(fieldsOf(present));
  return [...new Set(fieldsOf(released))].filter((field) => !kept.has(field));
}
