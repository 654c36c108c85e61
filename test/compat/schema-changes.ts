// Finds the changes to a JSON Schema that would break a program which was written for the released schema.

import { isDeepStrictEqual } from 'node:util';

export interface Schema {
  $ref?: string;
  type?: string | string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  pattern?: string;
  [keyword: string]: unknown;
}

/** An input is what the program sends, and an output is what it reads. */
type Direction = 'input' | 'output';

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];

/** The forms that a value may take, each with one type. */
function formsOf(schema: Schema): Schema[] {
  const { anyOf, oneOf, ...shared } = schema;
  const alternatives = anyOf ?? oneOf;
  if (alternatives) return alternatives.flatMap((alternative) => formsOf({ ...shared, ...alternative }));
  return [schema.type].flat().map((type) => ({ ...schema, type }));
}

const valuesOf = (schema: Schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);
const patternsOf = (schema: Schema) => [schema, ...(schema.allOf ?? [])].flatMap(({ pattern }) => pattern ?? []);

function typeFits(released: Schema, present: Schema, direction: Direction): boolean {
  const [sent, accepted] = direction === 'input' ? [released.type, present.type] : [present.type, released.type];
  return accepted === undefined || accepted === sent || (accepted === 'number' && sent === 'integer');
}

function stricterRules(released: Schema, present: Schema): string[] {
  const rose = (key: string) => Number(present[key] ?? -Infinity) > Number(released[key] ?? -Infinity);
  const fell = (key: string) => Number(present[key] ?? Infinity) < Number(released[key] ?? Infinity);
  const changes = [...LOWER_BOUNDS.filter(rose), ...UPPER_BOUNDS.filter(fell)].map((key) => `has a stricter ${key}`);
  if (patternsOf(present).some((pattern) => !patternsOf(released).includes(pattern))) changes.push('has a new pattern');
  if (valuesOf(present) && !valuesOf(released)) changes.push('takes only certain values');
  if (present.additionalProperties === false && released.additionalProperties !== false)
    changes.push('refuses unknown fields');
  if ('default' in released && !isDeepStrictEqual(released.default, present.default))
    changes.push('has another default');
  return changes;
}

function changedFields(released: Schema, present: Schema, direction: Direction, path: string): string[] {
  const changes = Object.entries(released.properties ?? {}).flatMap(([name, field]) => {
    const now = present.properties?.[name];
    return now ? breakingChanges(field, now, direction, `${path}.${name}`) : [`${path}.${name} is gone`];
  });
  const [wasRequired, isRequired] = [released.required ?? [], present.required ?? []];
  if (direction === 'input') {
    const added = isRequired.filter((name) => !wasRequired.includes(name));
    return [...changes, ...added.map((name) => `${path}.${name} is now required`)];
  }
  const loosened = wasRequired.filter((name) => present.properties?.[name] && !isRequired.includes(name));
  return [...changes, ...loosened.map((name) => `${path}.${name} may now be missing`)];
}

function changesToForm(released: Schema, present: Schema, direction: Direction, path: string): string[] {
  const lostValues = (valuesOf(released) ?? []).filter((value) => valuesOf(present)?.includes(value) === false);
  const changes = [
    ...lostValues.map((value) => `${path} lost the value ${JSON.stringify(value)}`),
    ...(direction === 'input' ? stricterRules(released, present) : []).map((change) => `${path} ${change}`),
    ...changedFields(released, present, direction, path),
  ];
  for (const keyword of ['items', 'additionalProperties'] as const) {
    const [before, now] = [released[keyword], present[keyword] ?? {}];
    if (typeof before === 'object' && typeof now === 'object')
      changes.push(...breakingChanges(before, now, direction, `${path}[]`));
  }
  return changes;
}

/** Neither schema may have a `$ref`. New fields, new values and new kinds of object break nothing. */
export function breakingChanges(released: Schema, present: Schema, direction: Direction, path: string): string[] {
  if (released.$ref ?? present.$ref) throw new Error(`${path} has a $ref, which must be resolved first.`);
  const [before, now] = [formsOf(released), formsOf(present)];
  const changes = before.flatMap((form) => {
    const candidates = now.filter((candidate) => typeFits(form, candidate, direction));
    const [closest] = candidates
      .map((candidate) => changesToForm(form, candidate, direction, path))
      .sort((a, b) => a.length - b.length);
    return closest ?? [`${path} is no longer ${form.type}`];
  });
  if (direction === 'input') return [...new Set(changes)];
  const newForms = now.filter((form) => !before.some((known) => typeFits(known, form, direction)));
  return [...changes, ...newForms.map(({ type }) => `${path} may now be ${type ?? 'anything'}`)];
}
