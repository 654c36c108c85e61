import { expect, test } from 'vitest';
import { operations } from './operations.ts';

// An MCP tool takes the path's parameters, the query and the body as one object.
test.each(Object.entries(operations))('%s uses each name of a field once', (_, { params, query, body }) => {
  const names = [params, query, body].flatMap((schema) => Object.keys(schema?.shape ?? {}));
  expect(names).toEqual([...new Set(names)]);
});
