import { expect, test } from 'vitest';
import * as z from 'zod';
import { openSqlite } from '../../platform/database/database.ts';
import { stateSchema } from './state.ts';
import { ConversationStore } from './store.ts';

function fieldsOf(schema, path: string): string[] {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap((choice) => fieldsOf(choice, path));
  if (!schema.properties) return [path];
  return Object.entries(schema.properties).flatMap(([name, field]) =>
    fieldsOf(field, `${path}.${name}${schema.required?.includes(name) ? '' : '?'}`),
  );
}

// If this fails, conversations that users have stored may no longer open. A new optional field is safe: update the
// snapshot with `vitest -u`. Any other change needs a new FORMAT in store.ts, and a conversion from the old one.
test("a stored conversation's format is unchanged", async () => {
  const store = new ConversationStore(openSqlite(':memory:'));
  const columns = store.write(() =>
    store.all<{ name: string }>(`SELECT tables.name || '.' || columns.name AS name
      FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'`),
  );
  const fields = fieldsOf(z.toJSONSchema(stateSchema, { io: 'input', metadata: z.registry() }), 'state.value');
  const lines = new Set([...columns.map(({ name }) => name), ...fields]);
  await expect(`${[...lines].join('\n')}\n`).toMatchFileSnapshot('./store-format.txt');
});
