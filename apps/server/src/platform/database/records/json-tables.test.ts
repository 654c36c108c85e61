import { expect, test } from 'vitest';
import * as z from 'zod';
import { decodeRecord, encodeRecord, JSON_TABLES } from './json-tables.ts';
import { sessionRecord } from './session.ts';

/** One line for each field, with its type. Descriptions and patterns are left out, since they are not the format. */
function fieldsOf(schema, path) {
  if (schema.anyOf) return schema.anyOf.flatMap((choice) => fieldsOf(choice, path));
  if (schema.items) return fieldsOf(schema.items, `${path}[]`);
  if (!schema.properties) return [`${path}: ${(schema.enum ?? [schema.const ?? schema.type]).join(' | ')}`];
  return Object.entries(schema.properties).flatMap(([name, field]) =>
    fieldsOf(field, `${path}.${name}${schema.required?.includes(name) ? '' : '?'}`),
  );
}

// If this fails, rows that users have stored may no longer open. A new optional field in a JSON record is safe: update
// the snapshot with `vitest -u`. Any other change, and any new field of a session, also needs a migration.
test('the stored format is unchanged', async () => {
  const lines = Object.entries({ sessions: sessionRecord, ...JSON_TABLES }).flatMap(([table, schema]) =>
    fieldsOf(z.toJSONSchema(schema, { io: 'input', metadata: z.registry() }), table),
  );
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('./stored-format.txt');
});

test('reading a record that lacks a field fails', () => {
  expect(() => decodeRecord('repos', '{"name":"api","path":"/api","isClone":false}')).toThrow('gitDir');
});

test('a record that could not be read back is not written', () => {
  expect(() => encodeRecord('attention', { position: Number.NaN, changedAt: '', unseen: false })).toThrow('position');
});
