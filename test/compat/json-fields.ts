// Compares the fields of JSON values for which there is no schema.

/** Every value within a JSON value, by a path such as `.sessions[].id`, with its type. */
function fieldsOf(value: unknown, path = ''): { path: string; type: string }[] {
  if (value === null) return [{ path, type: 'null' }];
  if (Array.isArray(value)) return [{ path, type: 'array' }, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  const members = typeof value === 'object' ? Object.entries(value) : [];
  return [{ path, type: typeof value }, ...members.flatMap(([name, member]) => fieldsOf(member, `${path}.${name}`))];
}

/**
 * The fields that the release's value has, and that the present value lacks or has with another type. A null matches
 * anything, because whether a field such as `pid` is null depends on the moment.
 */
export function lostFields(released: unknown, present: unknown): string[] {
  const kept = fieldsOf(present);
  const nulls = kept.filter(({ type }) => type === 'null');
  const lost = fieldsOf(released).filter(
    ({ path, type }) =>
      !kept.some((field) => field.path === path && (field.type === type || type === 'null')) &&
      !nulls.some((field) => `${path}.`.startsWith(`${field.path}.`) || path.startsWith(`${field.path}[`)),
  );
  return [...new Set(lost.map(({ path, type }) => `${path} (${type})`))];
}
